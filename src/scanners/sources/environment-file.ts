/** Tells an environment file that holds a credential from one that holds only harmless settings or ciphertext. */
import { hasFact, settlingFact } from '../../domain/facts.js';
import type { GitContext } from '../../system/git/context.js';
import { Engine } from '../engine/engine.js';
import type { Hit } from '../engine/hit.js';
import { resolveOverlaps } from '../engine/overlaps.js';
import { isDoubted } from '../facts/generic.js';
import { assess } from '../facts/index.js';
import { readName } from '../rules/generic/names.js';
import { BUILTIN_RULES } from '../rules/index.js';
import { pathAt } from './place.js';
import { Chunker } from './read/chunker.js';
import { SourceReader } from './read/source-reader.js';
import { placeOf, type Source } from './scope/listing.js';

/** The rules leave out a value as short as a PIN. */
const SHORT_SETTING =
  /^(?:export )?(\w+) ?= ?["']?(?!(?:true|false|null|none|yes|no|on|off|[01])\b)[A-Za-z\d]{1,5}["']?\s*$/gim;
const GIT_CRYPT = Buffer.from('\0GITCRYPT\0');

function counts(hit: Hit, path: string): boolean {
  const { facts } = assess(hit, path);
  if (hasFact(facts, 'public-by-design') || settlingFact(facts.filter(({ id }) => id !== 'scored-junk'))) return false;
  if (hasFact(facts, 'credential-name')) return !hasFact(facts, 'commented-out') || !hasFact(facts, 'opens-unlikely');
  return !isDoubted(facts);
}

/** Those of `sources` that hold a value which is raised, or give a literal to a credential's name. */
export async function withCredentials(git: GitContext, sources: readonly Source[]): Promise<Source[]> {
  if (sources.length === 0) return [];
  const [reader, engine] = [new SourceReader(git), new Engine(BUILTIN_RULES)];
  const holdsOne = async (source: Source): Promise<boolean> => {
    const place = placeOf(source);
    let holds = false;
    let isEncrypted: boolean | undefined;
    const chunker = new Chunker(({ bytes }) => {
      holds ||= resolveOverlaps(engine.match(bytes, pathAt(place))).some(({ hit }) => counts(hit, pathAt(place)));
      holds ||= [...bytes.toString('latin1').matchAll(SHORT_SETTING)].some(
        ([, name]) => readName(name as string).strong,
      );
      return !holds;
    });
    const outcome = await reader.read(place, (bytes, isLast) => {
      isEncrypted ??= GIT_CRYPT.equals(bytes.subarray(0, GIT_CRYPT.length));
      return chunker.push(bytes, isLast);
    });
    return outcome === 'read' && (holds || (chunker.isBinary && !isEncrypted));
  };
  try {
    const answers = await Promise.all(sources.map(holdsOne));
    return sources.filter((_, index) => answers[index]);
  } finally {
    reader.close();
  }
}
