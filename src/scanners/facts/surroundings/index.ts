/** What the text around a value says about whether it opens anything. */
import type { FactId } from '../../../domain/facts.js';
import type { Evidence } from '../scorer/evidence.js';
import { type HostClass, nearestHost } from './host.js';
import { lookAlikes, type Passage } from './passage.js';
import { headingsOf, isDevelopmentFile, isSeed, type Job, jobOf, type Stage, stageOfSection } from './sections.js';
import { isWellKnown, namesAccount, wordsAround } from './stock.js';

export interface Situation extends Evidence {
  readonly passage: Passage;
  readonly headings: readonly string[];
  readonly section: Stage | undefined;
  readonly inDevelopmentFile: boolean;
  readonly inSeed: boolean;
  readonly inEnum: boolean;
  readonly isExample: boolean;
  readonly job: Job | undefined;
  readonly nearestHost: HostClass | undefined;
  /** The file starts a database or the like, and the value is that service's. */
  readonly startsService: boolean;
  readonly isWellKnown: boolean;
  readonly namesAccount: boolean;
  readonly isWordAround: (word: string) => boolean;
}

const ENUM = /\benum\b(?!:)|(?:Enum|Choices)\):/;
/** Swift keeps constants in an enumeration that has no members. */
const DECLARATION = /\b(?:static|let|val|const)\b/;
/** As the name of a key, an attribute or a function. */
const EXAMPLE = /(?:^|[\s"'.({@])(?:[Ee]xamples?(?:Value)?|placeholder(?:[A-Z]\w*)?)["']? ?[:=(]/;
export const TEMPLATE_FILE = /[/._-](?:example|sample|template|dist)(?:\.[^/]*)?$|\.default(?:\.\w+)?$/i;
const SERVERS =
  'postgres|postgis|pgvector|mysql|mariadb|percona|mssql|oracle|mongo|redis|valkey|rabbitmq|elastic|opensearch|minio|ldap|keycloak|grafana|influx|clickhouse|couch|neo4j|meili';
const STARTS_SERVER = new RegExp(
  `(?:image:|docker run|^\\s*- )[^=]{0,200}(?:${SERVERS})[\\w/.-]*(?::|\\s|["']|$)|^\\s*(?:${SERVERS}|db|database):$`,
  'i',
);
const RUNS_CONTAINERS = /^\s*(?:image:|services:)|(?:docker|podman) run/;
export const SERVICE_NAME = new RegExp(`${SERVERS}|(?:^|_)(?:db|database|pg|sa|root|sql|datasource)(?:_|pass)`);

function startsService({ name, host }: Evidence, { above, below, before, after }: Passage): boolean {
  if (host === 'remote' || !(host || SERVICE_NAME.test(name.words))) return false;
  const lines = [before + after, ...above, ...below];
  return lines.some((line) => RUNS_CONTAINERS.test(line)) && lines.some((line) => STARTS_SERVER.test(line));
}

export function situate(evidence: Evidence, passage: Passage): Situation {
  const { path, place, shape, host, encodedText } = evidence;
  const value = encodedText ?? evidence.value;
  const headings = headingsOf(passage);
  const job = jobOf(path, headings, passage);
  return {
    passage,
    headings,
    // A job's name is no environment: one called `test` may well hold a real token.
    section: job ? undefined : stageOfSection(headings, passage),
    inDevelopmentFile: !job && !place.includes('path-production') && isDevelopmentFile(path),
    inSeed: isSeed(path, headings),
    inEnum: ENUM.test(headings[0] ?? '') && !DECLARATION.test(passage.before),
    isExample: EXAMPLE.test(evidence.before) || headings.slice(0, 3).some((heading) => EXAMPLE.test(heading)),
    job,
    nearestHost: host ?? nearestHost(passage),
    startsService: startsService(evidence, passage),
    isWellKnown: isWellKnown(value),
    namesAccount: shape !== 'random' && namesAccount(passage, value),
    isWordAround: wordsAround(passage, path, value),
    ...evidence,
  };
}

export const TRANSLATIONS =
  /(?:^|[/_.-])(?:locales?|locali[sz]ations?|i18n|l10n|translations?|langs?|languages?)(?:\/|\.\w+$)|\.isl$/i;
const MEDIA_LINK = /\.(?:png|jpe?g|gif|svg|webp|avif|mp[34]|webm|pdf)\?[^\s"']*$|[?&]alt=media&[^\s"']*$/i;

/** A token in the address of one picture opens that picture at most. */
const isLinkToMedia = ({ before, name }: Evidence): boolean =>
  /^(?:amp_)?(?:token|sig|signature)$/.test(name.words) && MEDIA_LINK.test(before);

const FACTS: readonly (readonly [FactId, (situation: Situation) => boolean])[] = [
  ['remote-host-nearby', ({ host, nearestHost }) => !host && nearestHost === 'remote'],
  ['production-section', ({ section }) => section === 'production'],
  ['deployment-job', ({ job }) => job === 'deployment'],
  ['enum-member', ({ inEnum, passage, value }) => inEnum && lookAlikes(passage, value).length > 1],
  ['link-to-media', isLinkToMedia],
  ['in-translations', ({ path }) => TRANSLATIONS.test(path)],
  ['settings-template', ({ path }) => TEMPLATE_FILE.test(path)],
  ['shown-as-example', ({ isExample }) => isExample],
  ['commented-out', ({ passage }) => passage.token === 'comment'],
  ['well-known-default', ({ isWellKnown }) => isWellKnown],
  ['same-as-account', ({ namesAccount }) => namesAccount],
  ['development-section', ({ section }) => section === 'development'],
  ['development-file', ({ inDevelopmentFile, section }) => inDevelopmentFile && section !== 'production'],
  ['seed-data', ({ inSeed }) => inSeed],
  ['test-job', ({ job }) => job === 'test'],
  ['service-started-here', ({ startsService }) => startsService],
  ['local-host-nearby', ({ host, nearestHost }) => !host && nearestHost === 'local'],
];

export const situationFacts = (situation: Situation): FactId[] =>
  FACTS.filter(([, holds]) => holds(situation)).map(([id]) => id);
