/**
 * Usage: build.ts CHECKOUTS CARDS
 * Makes masked cards from applications: of the harmless findings that `harmless.txt` lists, and of credentials that are
 * planted where production code reads one from the environment.
 */
import { createHash } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readApplications, readLabels } from '../../scripts/scorer/applications.js';
import { groupBy } from '../../src/domain/collections.js';
import { NO_SETTINGS } from '../../src/domain/settings.js';
import { findSecretsInScope } from '../../src/pipeline/find-secrets.js';
import { findUses } from '../../src/scanners/lookup/uses.js';
import { openTarget } from '../../src/system/git/target.js';
import { plantCorpus } from '../gate/planted.js';
import type { LabelledCard } from './cards.js';

const PLANTED = 100;
const [checkouts, output] = process.argv.slice(2);
if (!output) throw new Error('usage: build.ts CHECKOUTS CARDS');

const applicationOf = (place: string): string => place.slice(0, place.indexOf('/'));

/** The card of what a scan finds at each of one application's places, which are `folder/path:line` below `root`. */
async function cardsAt(root: string, places: readonly string[], isReal: boolean): Promise<LabelledCard[]> {
  const folder = applicationOf(places[0]);
  const onlyPaths = new Set(places.map((place) => place.slice(folder.length + 1, place.lastIndexOf(':'))));
  const target = await openTarget(join(root, folder));
  const { found, masker } = await findSecretsInScope(target, NO_SETTINGS, { scanners: ['builtin'], onlyPaths });
  const uses = await findUses(found, target, masker);
  const unused = new Set(found.map(({ secret }) => secret));
  return places.flatMap((place) => {
    const secret = [...unused].find(({ locations }) =>
      locations.some(({ path, line }) => `${folder}/${path}:${line}` === place),
    );
    if (!secret || !unused.delete(secret)) return [];
    // An id is unique only within one scan.
    const id = createHash('sha256').update(`${place} ${isReal}`).digest('hex').slice(0, 10);
    return [{ secret: { ...secret, id, partner: undefined, uses: uses.get(secret.id) }, isReal, place }];
  });
}

async function byApplication(root: string, places: readonly string[], isReal: boolean): Promise<LabelledCard[][]> {
  const cards: LabelledCard[][] = [];
  for (const own of groupBy(places, applicationOf).values()) cards.push(await cardsAt(root, own, isReal));
  return cards;
}

const byId = (a: LabelledCard, b: LabelledCard): number => a.secret.id.localeCompare(b.secret.id);
const corpus = mkdtempSync(join(tmpdir(), 'secretscan-cards-'));
const applications = readApplications(new URL('../gate/applications.txt', import.meta.url));
const plants = plantCorpus(applications, checkouts, corpus, 'review').map(({ place }) => place);
// The applications take turns, so that no large one supplies most of the credentials.
const planted = (await byApplication(corpus, plants, true))
  .flatMap((own) => own.sort(byId).map((card, turn) => ({ card, turn })))
  .sort((a, b) => a.turn - b.turn)
  .slice(0, PLANTED)
  .map(({ card }) => card);
rmSync(corpus, { recursive: true });

const listed = [...readLabels(new URL('harmless.txt', import.meta.url)).keys()].map((place) => place.replace('/', '+'));
const harmless = (await byApplication(checkouts, listed, false)).flat();
writeFileSync(output, JSON.stringify([...planted, ...harmless].sort(byId)));
console.log(`${planted.length} cards of planted credentials, and ${harmless.length} of harmless findings`);
