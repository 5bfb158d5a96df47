/** `waive` with no id: goes through what blocks or warns, and asks about each. */

import { type Choice, choose, type Decision, failingFiles, type RecordedFinding } from '../commands/waive/choice.js';
import { pathWithMember } from '../domain/paths.js';
import { MAX_REASON_LENGTH } from '../domain/waiver.js';
import { gateOf, isGating } from '../quantify/verdict.js';
import { plainLine } from '../report/escape.js';
import type { State } from '../report/state/read.js';
import { listFirst } from '../report/wording.js';
import { printResult } from './console.js';
import { askLine, askOption } from './prompts.js';

const MAX_PLACES = 5;
const QUESTION = 'Waive it as [h]armless or as [r]otated, [s]kip it, or [q]uit? [s]';

function describeFinding(finding: RecordedFinding): string[] {
  const { title, preview, id, locations, context, reason } = finding;
  const places = new Set(locations.map((location) => `${pathWithMember(location)}:${location.line}`));
  return [
    `${gateOf(finding)} ${listFirst([...places], MAX_PLACES)}`,
    `  what: ${title} ${preview}, id ${id}`,
    ...context.split('\n').map((line) => `      | ${line.replaceAll('\t', '  ')}`),
    `  why: ${reason}`,
  ];
}

async function askReason(last: string | undefined): Promise<string | undefined> {
  for (;;) {
    const answer = await askLine(last === undefined ? 'Why?' : 'Why? [the same reason]');
    if (answer === undefined) return undefined;
    const reason = answer.replace(/\s+/g, ' ') || last;
    if (reason && reason.length <= MAX_REASON_LENGTH) return reason;
    await printResult(`Give a reason of 1 to ${MAX_REASON_LENGTH} characters.\n`);
  }
}

/** What was decided before the person quits is kept. */
export async function walkThrough(state: State, given: Partial<Decision>): Promise<Choice> {
  const items = [
    ...state.findings.filter(isGating).map((finding) => ({ name: finding.id, lines: describeFinding(finding) })),
    ...failingFiles(state).map((path) => ({
      name: path,
      lines: [`BLOCK ${path}`, '  what: a tracked file of a kind that holds secrets'],
    })),
  ];
  const decisions = new Map<string, Decision>();
  let { reason } = given;
  for (const [index, { name, lines }] of items.entries()) {
    await printResult(`\n(${index + 1} of ${items.length}) ${lines.map(plainLine).join('\n')}\n`);
    const answer = await askOption(QUESTION, ['harmless', 'rotated', 'skip', 'quit'], 'skip');
    if (answer === 'skip') continue;
    if (answer === undefined || answer === 'quit') break;
    reason = given.reason ?? (await askReason(reason));
    if (reason === undefined) break;
    decisions.set(name, { reason, expires: given.expires, rotated: answer === 'rotated' || undefined });
  }
  return choose(state, decisions);
}
