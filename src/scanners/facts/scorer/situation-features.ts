/** What the second scorer sees besides the first one's features: the surroundings, and whether a value is stock. */
import { masked } from '../../../domain/masked.js';
import codeWords from '../../text/code-words.json' with { type: 'json' };
import { isTyped } from '../../text/shape.js';
import { SERVICE_NAME, type Situation, TEMPLATE_FILE, TRANSLATIONS } from '../surroundings/index.js';
import { lookAlikes, siblingsOf, spaced } from '../surroundings/passage.js';
import { isStockWord, shareSpelled } from '../surroundings/stock.js';
import { type Feature, matches, nameMatches, oneOf, topic } from './feature.js';
import { listFeatures } from './features.js';

/** A key that the application makes up for itself, where another party issues an API key. */
export const OWN_SECRET =
  /^(?:\w+_)?secret_key(?:_base)?$|(?:app|jwt|session|cookie|auth|encryption|signing|hash|utils|nextauth)_(?:secret|key)|^secret(?:_token)?$|pepper|salt/;
/** A word in a comment, or in a folder's name, must not talk a value into passing. */
const EASILY_SWAYED = /^(?:template|foo|example|failure)-nearby$|^example-on-line$|^path-template$/;

const countSiblings =
  (pattern: RegExp) =>
  (situation: Situation): number =>
    siblingsOf(situation.passage).filter((line) => pattern.test(line)).length;

export function listSituationFeatures(): Feature<Situation>[] {
  const inCode = new Set(codeWords.words.split(' '));
  return [
    ...listFeatures().filter(({ id }) => !EASILY_SWAYED.test(id)),
    ...topic<Situation>(masked`its name`, {
      'name-own-secret': nameMatches(OWN_SECRET),
      'name-datastore': nameMatches(SERVICE_NAME),
      'name-placeholder': nameMatches(/placeholder|example|sample|dummy|fake|mock|demo|(?:^|_)(?:test|dev)(?:_|$)/),
      'name-in-phrase': matches('before', /["'][A-Za-z]+ [A-Za-z ]+["'] ?(?::|=>) ?["']$/),
      'name-default': nameMatches(/default|initial/),
      'name-telemetry': nameMatches(
        /write_key|analytics|algolia|search|tracking|segment|amplitude|mixpanel|posthog|maps?_|bugsnag|rollbar/,
      ),
    }),
    ...topic<Situation>(masked`the kind of words in it`, {
      'well-known': ({ isWellKnown }) => isWellKnown,
      'stock-share': ({ value }) => shareSpelled(value, isStockWord),
      'code-share': ({ value }) => shareSpelled(value, (word) => isStockWord(word) || inCode.has(word)),
      'echo-share': ({ value, isWordAround }) => shareSpelled(value, (word) => isStockWord(word) || isWordAround(word)),
      'same-as-account': ({ namesAccount }) => namesAccount,
      'has-year': matches('value', /(?<!\d)(?:19[5-9]|20[0-3])\d(?!\d)/),
      'idle-digits': matches('value', /^\D*(?:1|1234?5?6?)\W?$/),
      typed: ({ value }) => isTyped(value),
      'x-run': matches('value', /x{4}/i),
      'counts-up': matches('value', /abcd.?e|12345|010203|a1b2c3|abc123|(.)\1{3}|(..)\2{2}/i),
      'constant-case': matches('value', /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/),
      'rule-list': matches('value', /^[a-z_]+(?::[\w,]*)?(?:[|:][a-z_]+(?::[\w,]*)?)+$/),
      blanks: ({ value }) => value.split(' ').length - 1,
    }),
    ...topic<Situation>(masked`the syntax around it`, {
      ...oneOf(
        'token-',
        ['string', 'value', 'comment', 'text', 'name'],
        ({ passage }: Situation, kind) => passage.token === kind,
      ),
      'token-excess': ({ passage }) => passage.excess,
      'in-call': ({ passage }) => passage.call !== undefined,
      'in-lookup': ({ passage }) => /env|config|fetch|get|setting/i.test(passage.call ?? ''),
      'in-creation': ({ passage }) => /create|new$|make|insert|build/i.test(passage.call ?? ''),
      'in-enum': ({ inEnum }) => inEnum,
      'in-messages': ({ headings }) =>
        /\b(?:messages?|errors?|labels?|rules|validat\w+|casts|translations?|i18n|en|events?|types?)\b/.test(
          spaced(headings.slice(0, 2).join()),
        ),
      'in-example': ({ isExample }) => isExample,
      'in-long-text': ({ headings }) => headings.some((heading) => /"""|<<[~-]?[A-Z]/.test(heading)),
      'in-list': matches('before', /(?:^\s*|\[)(?:["'][^"']*["'], ?)*["']$/),
      'in-choice': matches('before', / \? [^:]*(?:: )?["']$/),
      'in-markup': matches('before', /<[a-z]\w*[ >]/),
      'in-link': matches('before', /https?:\/\/\S*[?&][\w.-]+=$/),
      'reads-environment': matches('before', /env|\$\{\w+:/i),
      'line-length': ({ passage }) => passage.before.length + passage.after.length,
      'look-alikes': ({ passage, value }) =>
        lookAlikes(passage, value).filter((line) => !/secret|token|key|pass|id\b/i.test(line)).length,
      'text-siblings': countSiblings(/[:=>] ?["']?[^\s"':=]+ [^\s"':=]+ [^\s"':=]+/),
      'development-siblings': countSiblings(/(?:env|environment)\W{1,4}(?:dev|development|test)\b/i),
      'reference-siblings': countSiblings(/env|\$\{|secrets\./i),
    }),
    ...topic<Situation>(masked`its section`, {
      ...oneOf('section-', ['development', 'production'], ({ section }: Situation, stage) => section === stage),
      ...oneOf('job-', ['deployment', 'test', 'other'], ({ job }: Situation, kind) => job === kind),
      seed: ({ inSeed }) => inSeed,
      'starts-service': ({ startsService }) => startsService,
    }),
    ...topic<Situation>(
      masked`the nearest host`,
      oneOf('nearest-', ['local', 'bare', 'remote'], ({ nearestHost }: Situation, kind) => nearestHost === kind),
    ),
    ...topic<Situation>(masked`the kind of file`, {
      'development-file': ({ inDevelopmentFile }) => inDevelopmentFile,
      'path-production': ({ place }) => place.includes('path-production'),
      'file-template': matches('path', TEMPLATE_FILE),
      'path-compose': matches('path', /compose[^/]*$/),
      'path-interface': matches(
        'path',
        /\.(?:s?css|less|html?|erb|twig|vue|svelte|cshtml|[jt]sx)$|(?:^|\/)(?:public|static|assets|views)\//,
      ),
      'path-language': matches('path', TRANSLATIONS),
      'path-schema': matches('path', /openapi|swagger|schema|migrat|\.sql$/i),
    }),
  ];
}
