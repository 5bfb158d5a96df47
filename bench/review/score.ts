/** Scores a backend on the cards that `build.ts` made. Run it with --help for its flags, which are those of a scan. */
import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { commaList, wholeNumber } from '../../src/cli/parsers.js';
import { addBackendFlags, addReviewFlags } from '../../src/cli/review-flags.js';
import { loadSpec } from '../../src/config/spec.js';
import { NO_DEBATE, type ReviewerSummary, type ReviewOptions } from '../../src/domain/review.js';
import { chooseReviewer } from '../../src/lens/choose-reviewer.js';
import { openAsker } from '../../src/lens/model/open.js';
import { requestedEndpoint } from '../../src/llm/endpoint.js';
import { holdDebates } from '../../src/pipeline/hold-debates.js';
import { decideStatus, isProvenHarmless } from '../../src/quantify/disposition.js';
import { gateOf } from '../../src/quantify/verdict.js';
import { ScanMasker } from '../../src/scanners/mask/scan-masker.js';
import type { LabelledCard } from './cards.js';
import { plainQuestion } from './plain-question.js';

interface Outcome {
  /** By card id, the verdict that it alone would give. */
  readonly gates: ReadonlyMap<string, string>;
  readonly spent: Pick<ReviewerSummary, 'calls' | 'inputTokens' | 'outputTokens'>;
  readonly failures: readonly string[];
  /** The cards whose verdict would be another without the debate's moves. */
  readonly changedByDebate?: readonly string[];
}

const program = addReviewFlags(addBackendFlags(new Command('score.ts')))
  .argument('<cards>', 'the file that build.ts wrote')
  .option('--ways <names>', 'of offline, plain, adaptive and full', commaList, ['offline', 'plain', 'adaptive', 'full'])
  .option('--first <n>', 'score only this many cards, for a slow model', wholeNumber(1))
  .option('--plain-batch <n>', 'cards in one call of the plain question', wholeNumber(1), 50)
  .option('--errors', 'list each mistake')
  .setOptionValueWithSource('maxCalls', 2000, 'default')
  .parse();
const flags = program.opts();
// A cached answer would cost nothing, and so falsify the count.
const options: ReviewOptions = { ...flags, cache: false };
const cards = (JSON.parse(readFileSync(program.args[0], 'utf8')) as LabelledCard[]).slice(0, flags.first);
const undecided = cards.map(({ secret }) => secret).filter((secret) => !isProvenHarmless(secret));
const setting = {
  options,
  spec: await loadSpec(undefined),
  masker: new ScanMasker(),
  notes: undefined,
  addUses: async (secrets) => secrets,
  onNotice: console.error,
};

async function byPanel(chosen: ReviewOptions): Promise<Outcome> {
  const own = { ...setting, options: { ...options, ...chosen } };
  const reviewer = await chooseReviewer(own, true);
  const { debates } = await holdDebates(undecided, own, reviewer);
  const gatesOf = (withMoves: boolean): Map<string, string> =>
    new Map(
      undecided.map((secret) => {
        const { ballots, moves } = debates.get(secret.id) ?? NO_DEBATE;
        return [secret.id, gateOf({ ...secret, ...decideStatus(secret, { ballots, moves: withMoves ? moves : [] }) })];
      }),
    );
  const [gates, before] = [gatesOf(true), gatesOf(false)];
  const spent = reviewer.summary();
  const changedByDebate = [...gates.keys()].filter((id) => gates.get(id) !== before.get(id));
  return { gates, spent, failures: spent.failures ?? [], changedByDebate };
}

async function byPlainQuestion(): Promise<Outcome> {
  const endpoint = requestedEndpoint(options);
  if (!endpoint) throw new Error('name a model with --backend or --base-url');
  const { asker, model } = await openAsker(endpoint, true, setting);
  const answers = await asker.ask(plainQuestion(undecided, setting.masker, flags.plainBatch), model);
  // As in a scan, a card that got no answer does not pass.
  const gates = new Map(undecided.map(({ id }) => [id, answers.get(id)?.real === false ? 'PASS' : 'BLOCK']));
  return { gates, spent: asker.client.spent, failures: [...asker.failures] };
}

const WAYS: Readonly<Record<string, () => Promise<Outcome>>> = {
  offline: () => byPanel({ backend: 'offline' }),
  plain: byPlainQuestion,
  adaptive: () => byPanel({ review: 'adaptive' }),
  full: () => byPanel({ review: 'full' }),
};

const unknown = flags.ways.find((way: string) => !Object.hasOwn(WAYS, way));
if (unknown) program.error(`--ways: there is no way named '${unknown}'`);
if (flags.ways.join() !== 'offline' && !requestedEndpoint(options))
  program.error('name a model with --backend or --base-url, or give --ways offline');
console.log(
  `${cards.length} cards, ${cards.filter(({ isReal }) => isReal).length} real; code settles ${cards.length - undecided.length}`,
);
for (const way of flags.ways) {
  const { gates, spent, failures, changedByDebate = [] } = await WAYS[way]();
  const gateOfCard = ({ secret }: LabelledCard): string => gates.get(secret.id) ?? 'PASS';
  const wrong = cards.filter((card) => card.isReal === (gateOfCard(card) === 'PASS'));
  const missed = wrong.filter(({ isReal }) => isReal).length;
  const blocked = cards.filter((card) => card.isReal && gateOfCard(card) === 'BLOCK').length;
  console.log(
    `${way}: right=${cards.length - wrong.length} missed=${missed} false_alarms=${wrong.length - missed}`,
    `real_blocked=${blocked} calls=${spent.calls} tokens=${(spent.inputTokens ?? 0) + (spent.outputTokens ?? 0)}`,
    `changed_by_debate=${changedByDebate.length}`,
  );
  for (const failure of failures) console.log(`  incomplete: ${failure}`);
  for (const card of flags.errors ? cards : []) {
    const remarks = [wrong.includes(card) && 'wrong', changedByDebate.includes(card.secret.id) && 'changed by debate'];
    if (remarks.some(Boolean))
      console.log(`  ${remarks.filter(Boolean).join(', ')}: ${gateOfCard(card)} ${card.place}`);
  }
}
