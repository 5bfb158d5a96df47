/** What the second scorer learns from: applications' own candidates, and credentials planted in their files. */
import { join } from 'node:path';
import { hasFact, settlingFact } from '../../src/domain/facts.js';
import { hasSurroundings } from '../../src/scanners/facts/generic.js';
import { assess } from '../../src/scanners/facts/index.js';
import { gatherEvidence } from '../../src/scanners/facts/scorer/evidence.js';
import { loadScorers } from '../../src/scanners/facts/scorer/index.js';
import { listSituationFeatures, OWN_SECRET } from '../../src/scanners/facts/scorer/situation-features.js';
import { type Situation, situate, TEMPLATE_FILE, TRANSLATIONS } from '../../src/scanners/facts/surroundings/index.js';
import { excerptOf, passageOf } from '../../src/scanners/facts/surroundings/passage.js';
import type { Application, Verdict } from './applications.js';
import type { Example } from './fit.js';
import { cached, type Found, hitsIn, textFiles } from './harvest.js';
import { type Planted, plantIn } from './plant/index.js';

export interface AccessExample extends Example {
  readonly found: Found;
  readonly origin: 'own' | Planted['way'];
}

export interface Sources {
  readonly checkouts: string;
  /** Holds what the rules found, so it must be emptied when they change. */
  readonly cache: string;
  readonly labels: ReadonlyMap<string, Verdict>;
}

export const FEATURES = listSituationFeatures();
const MAX_PLANTED_FILE_LENGTH = 60_000;
const MAX_PER_FILE = 30;
/** A harmless candidate of an application's own is rarer than a planted one, and dearer to get wrong. */
const OWN_WEIGHT = 4;
/** For a real credential in a place for development, of which there are few. */
const RARE_WEIGHT = 3;
/** It raises everything, so that `assess` shows which candidates the second scorer would be asked about. */
const RAISES_ALL = loadScorers({ access: { features: [], trees: [], raiseFrom: 0, blockFrom: 0 } });

function situationOf({ hit, path }: Found): Situation | undefined {
  if (hit.rule.kind !== 'generic' || !hasSurroundings(path)) return undefined;
  const { facts } = assess(hit, path, RAISES_ALL);
  if (
    !hasFact(facts, 'opens-likely', 'opens-maybe') ||
    settlingFact(facts) ||
    hasFact(facts, 'public-by-design', 'expired')
  )
    return undefined;
  return situate(gatherEvidence(hit, path), passageOf(excerptOf(hit), path));
}

const isLocal = ({ section, inDevelopmentFile, inSeed, job, startsService }: Situation): boolean =>
  section === 'development' || inDevelopmentFile || inSeed || (job !== undefined && startsService);

/** Whatever its value, this opens only what runs on a developer's machine. A key from another party is not among them. */
function isForDevelopment(situation: Situation): boolean {
  const { name, section, inSeed, passage, nearestHost, host } = situation;
  const isOwn = name.role === 'password' || OWN_SECRET.test(name.words);
  const isUnused = passage.token === 'comment' && OWN_SECRET.test(name.words);
  return (
    isOwn &&
    (isUnused || isLocal(situation)) &&
    section !== 'production' &&
    host !== 'remote' &&
    (inSeed || nearestHost !== 'remote')
  );
}

/** A stock value in real settings, where a real one would make as much sense. */
function isDefault({ name, match, host, path, passage, dialect, isWellKnown, namesAccount }: Situation): boolean {
  const isSetting = dialect !== 'code' && dialect !== 'data' && dialect !== 'prose' && passage.token !== 'comment';
  const isGiven = ['assignment', 'colon', 'fallback', 'url', 'entry', 'flag'].includes(match.form ?? '');
  return (
    name.strong &&
    isGiven &&
    host !== 'local' &&
    (isSetting || match.form === 'fallback') &&
    (isWellKnown || namesAccount) &&
    !TEMPLATE_FILE.test(path) &&
    !TRANSLATIONS.test(path)
  );
}

/** `undefined` for what could be either, and so teaches nothing. */
function labelOf({ way, style }: Planted, situation: Situation): boolean | undefined {
  if (style === 'decoy') return situation.nearestHost === 'remote' ? undefined : false;
  // What the authors took care to read from the environment matters, whichever section it is in.
  if (way === 'environment' && !OWN_SECRET.test(situation.name.words)) return true;
  if (isForDevelopment(situation)) return false;
  return isLocal(situation) ? undefined : true;
}

export function examplesOf(
  { name, folder }: Application,
  { checkouts, cache, labels }: Sources,
): { examples: AccessExample[]; missed: Planted[] } {
  const files = () => [...textFiles(join(checkouts, folder))];
  const hits = cached(join(cache, `${folder}.hits.json`), () => files().flatMap(hitsIn));
  const verdicts = new Map(
    hits.flatMap(({ hit, path, line }) =>
      labels.has(`${name}/${path}:${line}`) ? [[hit.value, labels.get(`${name}/${path}:${line}`)]] : [],
    ),
  );
  const counts = new Map<string, number>();
  const count = (key: string): number => counts.set(key, (counts.get(key) ?? 0) + 1).get(key) as number;
  const own = hits.flatMap((found) => {
    const isWanted =
      verdicts.get(found.hit.value) !== 'either' &&
      count(`value ${found.hit.value}`) <= 3 &&
      count(found.path) <= MAX_PER_FILE;
    const situation = isWanted && situationOf(found);
    return situation ? [{ found, situation }] : [];
  });
  const example = (
    found: Found,
    situation: Situation,
    origin: AccessExample['origin'],
    label: boolean,
    weight: number,
  ): AccessExample => ({
    repository: name,
    inputs: FEATURES.map(({ measure }) => Number(measure(situation))),
    label,
    weight,
    found,
    origin,
  });
  const examples = own.map(({ found, situation }) =>
    example(
      found,
      situation,
      'own',
      verdicts.get(found.hit.value) === 'real',
      OWN_WEIGHT / Math.sqrt(count(`name ${situation.name.words}`)),
    ),
  );

  const defaults = own
    .filter(({ situation }) => isDefault(situation) || (situation.name.strong && isForDevelopment(situation)))
    .map(({ found }) => found);
  const hosts = cached(join(cache, `${folder}.files.json`), () =>
    files().filter(({ text }) => text.length < MAX_PLANTED_FILE_LENGTH && /passw|secret|token|api_?key/i.test(text)),
  );
  const missed: Planted[] = [];
  for (const planted of plantIn(name, hosts, defaults)) {
    const situation = planted.found && situationOf(planted.found);
    if (planted.found && situation) {
      const label = labelOf(planted, situation);
      if (label !== undefined)
        examples.push(
          example(planted.found, situation, planted.way, label, label && isLocal(situation) ? RARE_WEIGHT : 1),
        );
    } else if (planted.style !== 'decoy' && planted.found?.hit.rule.kind !== 'provider') missed.push(planted);
  }
  return { examples, missed };
}
