/** The other scanners, with verification and update checks off. */
import { pathToFileURL } from 'node:url';
import { type Job, versionOf } from './measure.js';

export type Work = 'tree' | 'history';

export interface Peer {
  readonly name: string;
  job(work: Work, folder: string): Job;
}

const LEAKS_FLAGS = ['--no-banner', '--exit-code', '0', '--redact', '--report-format', 'json', '--report-path', '-'];
const leaks = { tree: () => ['dir', '.', ...LEAKS_FLAGS], history: () => ['git', '.', ...LEAKS_FLAGS], codes: [0] };
const HOG_FLAGS = ['--no-update', '--no-verification', '--json'];
const KINGFISHER_FLAGS = ['--no-update-check', '--no-validate', '--redact', '--format', 'json'];

const PEERS = {
  gitleaks: leaks,
  betterleaks: leaks,
  trufflehog: {
    tree: () => ['filesystem', '.', ...HOG_FLAGS],
    history: (folder: string) => ['git', pathToFileURL(folder).href, ...HOG_FLAGS],
    codes: [0],
  },
  kingfisher: {
    tree: () => ['scan', '.', '--git-history', 'none', ...KINGFISHER_FLAGS],
    history: () => ['scan', '.', '--git-history', 'full', ...KINGFISHER_FLAGS],
    codes: [0, 200],
  },
};

/** Those of them that are on PATH. It says which are not, so that no table looks complete when it is not. */
export function findPeers(names: readonly string[]): Peer[] {
  return names.flatMap((name) => {
    if (!(name in PEERS)) throw new Error(`--peers takes ${Object.keys(PEERS).join(', ')}`);
    const [peer, version] = [PEERS[name as keyof typeof PEERS], versionOf(name)];
    console.error(version ? `${name} is ${version}.` : `${name} is not on PATH, and is left out.`);
    const job: Peer['job'] = (work, cwd) => ({ command: [name, ...peer[work](cwd)], cwd, codes: peer.codes });
    return version ? [{ name, job }] : [];
  });
}
