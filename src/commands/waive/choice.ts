/** What is to be waived, and why. A report holds no value, so each secret is named by its fingerprint. */

import { SecretscanError } from '../../domain/errors.js';
import { PINNED_ID, pinOf } from '../../domain/marks.js';
import type { Report } from '../../domain/report.js';
import { FILE_RULE, type Waiver } from '../../domain/waiver.js';
import { isGating } from '../../quantify/verdict.js';
import type { State } from '../../report/state/read.js';
import { globTest } from '../../scanners/lookup/waivers/places.js';

export type Decision = Pick<Waiver, 'reason' | 'rotated' | 'expires' | 'within'>;
export type RecordedFinding = State['findings'][number];

export interface ChosenSecret extends Pick<RecordedFinding, 'id' | 'fingerprint' | 'sources' | 'locations'> {
  readonly facts?: RecordedFinding['facts'];
  readonly decision: Decision;
}

export interface Choice {
  /** The scan that the person saw. */
  readonly state: Pick<State, 'path' | 'keyId' | 'scope' | 'suppressions'>;
  readonly secrets: readonly ChosenSecret[];
  /** By path, those that fail `tracked_sensitive_files`. */
  readonly files: ReadonlyMap<string, Decision>;
  /** It was made some time ago: a secret must be the very same, and one that is gone is passed over. */
  readonly isFromMarks?: true;
}

export const failingFiles = ({ checks }: Pick<State | Report, 'checks'>): readonly string[] =>
  checks.find(({ id, status }) => id === FILE_RULE && status === 'FAIL')?.paths ?? [];

/** By id or path. A credential's other half goes with it, or would be raised alone by the next scan. */
export function choose(state: State, decisions: ReadonlyMap<string, Decision>): Choice {
  const ids = new Set(state.findings.map(({ id }) => id));
  const secrets = [...state.findings, ...state.prior.filter(({ id }) => !ids.has(id))].flatMap((recorded) => {
    const whole = 'mergedInto' in recorded ? recorded.mergedInto : undefined;
    const decision = decisions.get(recorded.id) ?? decisions.get(whole ?? '');
    return decision ? [{ ...recorded, decision }] : [];
  });
  const failing = new Set(failingFiles(state));
  return { state, secrets, files: new Map([...decisions].filter(([path]) => failing.has(path))) };
}

const alike = (names: readonly string[], decision: Decision): Map<string, Decision> =>
  new Map(names.map((name) => [name, decision]));

/** What blocks or warns, which is what the terminal showed. */
export function chooseShown(state: State, decision: Decision, isAt: (path: string) => boolean = () => true): Choice {
  const shown = state.findings.filter((one) => isGating(one) && one.locations.some(({ path }) => isAt(path)));
  return choose(state, alike([...shown.map(({ id }) => id), ...failingFiles(state).filter(isAt)], decision));
}

/** `globs` are relative to the report's target, whose folder in its repository is `prefix`. */
export function chooseByPath(state: State, globs: readonly string[], prefix: string, decision: Decision): Choice {
  const within = globs.map((typed) => {
    const glob = typed.replace(/^\.\//, '/');
    const isAtAnyDepth = !glob.slice(0, -1).includes('/');
    return isAtAnyDepth ? `${prefix && `/${prefix}**/`}${glob}` : `/${prefix}${glob.replace(/^\//, '')}`;
  });
  const isWithin = globTest(within);
  const choice = chooseShown(state, { ...decision, within }, (path) => isWithin(prefix + path));
  if (choice.secrets.length + choice.files.size > 0) return choice;
  throw new SecretscanError('usage', `nothing that blocks or warns in ${state.path} is at ${globs.join(' or ')}`);
}

/** The id that a name has in this report. A pinned name follows its fingerprint, whoever has its old id now. */
function idsOf({ findings, prior }: State, names: readonly string[]): string[] {
  const ids = new Map([...prior, ...findings].map(({ id, fingerprint }) => [pinOf(fingerprint), id]));
  return names.map((name) => ids.get(PINNED_ID.exec(name)?.[1] ?? '') ?? name.replace(/^\.\//, ''));
}

function whyUnknown(name: string, { path }: State): string {
  if (PINNED_ID.test(name))
    return `${name} is not in ${path}: the value is gone, or the page was made under another key. Mark it in a report that was made here`;
  const cause = `'${name}' is neither a finding's id nor a file that fails ${FILE_RULE} in ${path}`;
  return /[/*.]/.test(name) ? `${cause}; for what lies at a path, give --path` : cause;
}

/** `names` are ids, pinned ids and paths. Of the reports, the latest that has them all counts. */
export function chooseByName(states: readonly State[], names: readonly string[], decision: Decision): Choice {
  const lacking = (state: State): string[] => {
    const known = new Set([...[...state.findings, ...state.prior].map(({ id }) => id), ...failingFiles(state)]);
    return idsOf(state, names).filter((name) => !known.has(name));
  };
  const state = states.reduce((a, b) => (lacking(b).length < lacking(a).length ? b : a));
  const [unknown] = lacking(state);
  if (unknown !== undefined) throw new SecretscanError('usage', whyUnknown(unknown, state));
  const wanted = idsOf(state, names);
  const rejected = state.findings.find(({ id, status }) => status === 'REJECTED' && wanted.includes(id));
  if (rejected) throw new SecretscanError('usage', `${rejected.id} was not raised, so it needs no waiver`);
  return choose(state, alike(wanted, decision));
}
