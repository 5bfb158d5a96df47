/** Marks in the two forms in which they leave the page: `waive` commands, and the file for `waive --from`. */
import { groupBy } from '../../../domain/collections.js';
import { type Mark, type MarksFile, pinnedId } from '../../../domain/marks.js';
import { shellWord } from '../../escape.js';
import type { Frame } from '../page-data.js';
import type { ShownFinding } from './findings.js';
import { type Decided, keyOfDecision, type Marks } from './marks.js';

export const MARKS_FILE = 'secretscan-marks.json';

export interface MarkedFinding extends Decided {
  readonly finding: ShownFinding;
}

export function markedFindings(findings: readonly ShownFinding[], marks: Marks): MarkedFinding[] {
  return findings.flatMap((finding) => {
    const decided = marks.get(finding.fingerprint);
    return decided ? { finding, ...decided } : [];
  });
}

export function marksFileOf(marked: readonly MarkedFinding[], { keyId }: Frame): MarksFile {
  const markOf = ({ finding: { id, fingerprint }, decision, reason }: MarkedFinding): Mark => ({
    id,
    fingerprint,
    decision,
    reason,
  });
  return { keyId, marks: marked.map(markOf) };
}

export interface Commands {
  /** Empty for a scan. */
  readonly repository: string;
  readonly text: string;
}

/** One command for each decision and reason. An audit's are run in each repository that holds a marked secret. */
export function commandsOf(marked: readonly MarkedFinding[], { isAudit, waiveFlags }: Frame): Commands[] {
  const targets = marked.flatMap(({ finding, ...decided }) => {
    const files = finding.locations.map(({ file }) => file).filter(({ waived }) => !waived);
    const ids = new Map(files.map(({ repository = '', scanId = finding.id }) => [repository, scanId]));
    return Array.from(ids, ([repository, id]) => ({ ...decided, repository, name: pinnedId(id, finding.fingerprint) }));
  });
  return Array.from(
    groupBy(targets, ({ repository }) => repository),
    ([repository, ofRepository]) => {
      const lines = Array.from(groupBy(ofRepository, keyOfDecision).values(), (alike) => {
        const { decision, reason } = alike[0] as Decided;
        const flags = `${decision === 'rotated' ? ' --rotated' : ''} --reason ${shellWord(reason)}${waiveFlags}`;
        return `secretscan waive ${alike.map(({ name }) => name).join(' ')}${flags}`;
      });
      return { repository, text: [...(isAudit ? ['secretscan scan --history'] : []), ...lines].join('\n') };
    },
  );
}
