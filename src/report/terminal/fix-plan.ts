/** What `fix` says before it asks, and after it has moved the branch. */
import { type FixPlan, PLACEHOLDER } from '../../domain/fix.js';
import { plainLine } from '../escape.js';
import { count, describeLocation, headingOf, listFirst } from '../wording.js';

const MAX_LISTED = 10;
const UNDO_ID_LENGTH = 12;

const asText = (lines: readonly (string | false)[]): string =>
  lines.flatMap((line) => (line === false ? [] : `${plainLine(line)}\n`)).join('');
const some = (items: readonly string[]): string => listFirst(items, MAX_LISTED);

export function renderFixPlan(plan: FixPlan): string {
  const { findings, alsoPublished, unpublished, rewritten, signed, edited, untracked, otherRefs, silentRemotes } = plan;
  return asText([
    ...findings.flatMap((finding) => [
      `Remove ${headingOf(finding)} ${finding.preview}, id ${finding.id}`,
      `      at: ${some([...new Set(finding.locations.map(describeLocation))])}`,
      alsoPublished.includes(finding.id) && '      A published commit has this value too, and keeps it. Rotate it.',
    ]),
    findings.length > 0 && '',
    `This rewrites ${rewritten} of the ${count(unpublished, 'commit')} that no remote has. Authors, dates and messages stay.`,
    edited.length > 0 && `Values become ${PLACEHOLDER} in: ${some(edited)}`,
    untracked.length > 0 && `These leave the commits, and stay on the disk: ${some(untracked)}`,
    signed > 0 && `A rewritten commit loses its signature, which ${signed} of them ${signed === 1 ? 'has' : 'have'}.`,
    otherRefs.length > 0 && `These keep the old commits, so do not push them: ${some(otherRefs)}`,
    silentRemotes.length > 0 &&
      `No answer came from ${some(silentRemotes)}, so what was last fetched counts as published.`,
  ]);
}

export function renderFixed({ before, rewritten, edited, untracked }: FixPlan): string {
  const old = before.slice(0, UNDO_ID_LENGTH);
  return asText([
    '',
    `Rewrote ${count(rewritten, 'commit')}. Push again. If a value was ever shared, rotate it.`,
    edited.length > 0 && `The code now needs the values from elsewhere. To read one: git show ${old}:PATH`,
    untracked.length > 0 && `Add to .gitignore: ${some(untracked)}`,
    // `--keep` spares later edits, but will not write over a file that is now untracked.
    `To undo: git reset ${untracked.length > 0 ? '--hard' : '--keep'} ${old}`,
  ]);
}
