/** What a path says: the part that the file plays in its project, and the kind of text in it. */
import type { FactId } from '../../domain/facts.js';
import { isFile, isMessage } from '../../domain/paths.js';

const TEST_FOLDER =
  /(?:^|\/)(?:_{0,2}(?:(?:unit|integration|e2e|functional|acceptance)[_-]?)?(?:tests?|specs?|testing|test[_-]?(?:data|utils?|suite|cases?|lib|kit|helpers?|resources|fixtures|support)|fixtures?|mocks?|stubs?|e2e|(?:vcr_)?cassettes?|golden|bench(?:marks?)?|fuzz)_{0,2}|__snapshots__|Test(?:s|ing)?|[\w.]*[a-z.]Tests?|[\w.]+\.Tests?\.[\w.]+)\//;
/** What a language's test runner picks up by name. */
const TEST_FILE =
  /(?:[._](?:test|spec)s?|\.(?:e2e|cy|stories|mocks?|fixtures?|e2e-spec)|_unittest|[a-z\d](?:Tests?|Spec|IT|TestCase))\.(?:[cm]?[jt]sx?|py|rb|go|rs|exs?|erl|php|java|kt|scala|groovy|cs|fs|vb|swift|mm?|c|cc|cpp|dart|lua|clj|hs|sh|coffee)$|(?:^|\/)(?:test_[^/]+\.(?:py|rb|c|cpp|sh)|(?:conftest|tests?)\.py|tests?\.(?:rs|[cm]?js|ts)|Test[A-Z]\w*\.(?:java|kt|cs|php))$|\.(?:bats|feature|t|snap|\w{2,}test)$/;
const DOCS_FOLDER = /(?:^|\/)_?(?:(?:api[_-]?)?docs?|documentation|examples?|samples?|tutorials?|demos?)\//i;
/** Prose, descriptions of an API, and settings that are there to be copied. */
const DOCS_FILE =
  /\.(?:mdx?|markdown|rst|adoc|asciidoc|rdoc|pod|apib|raml)$|(?:^|[/.-])(?:openapi|swagger)[\w.-]*\.(?:json|ya?ml)$|(?:^|\/)(?:readme|changelog)(?:\.[^/]*)?$|(?:^|[/.]|(?:config|conf|settings|env|secrets)[_-])(?:example|sample)(?:\.[^/]*)?$/i;
const VENDORED =
  /(?:^|\/)(?:vendors?|node_modules|third[_-]?party|site-packages|Pods|\.yarn\/(?:plugins|releases))\/|\.min\.js$/;
const CONFIG =
  /\.(?:ya?ml|json|toml|ini|cfg|cnf|conf|config|properties|xml|plist|tf|tfvars|tfstate)$|(?:^|\/)(?:\.|Dockerfile)[^/]*$|\.env$/i;
const PRODUCTION = /(?:^|[/._-])(?:prod|production|live|deploy)(?:[/._-]|$)/i;
const PRODUCTION_ITSELF = /(?:^|[/._-])prod(?:uction)?(?:[/._-]|$)/i;

/** Only a whole folder's name or a convention for file names counts. Settings for production outrank their folder. */
function classOf(path: string): FactId {
  const isConfig = CONFIG.test(path);
  const byFolder = !(isConfig && PRODUCTION_ITSELF.test(path));
  if (TEST_FILE.test(path) || (byFolder && TEST_FOLDER.test(path))) return 'path-test';
  if (DOCS_FILE.test(path) || (byFolder && DOCS_FOLDER.test(path))) return 'path-docs';
  if (VENDORED.test(path)) return 'path-vendored';
  return isConfig ? 'path-config' : 'path-source';
}

/** In `code`, a word without quotes is a variable. In the others it may be a value. */
export type Dialect = 'code' | 'prose' | 'shell' | 'yaml' | 'data' | 'settings';

const DIALECTS: readonly (readonly [Dialect, RegExp])[] = [
  [
    'code',
    /\.(?:[cm]?[jt]sx?|vue|svelte|pyi?|rb|php|go|rs|java|kts?|scala|groovy|gradle|cs|fs|vb|swift|mm?|[ch](?:pp|c|xx)?|exs?|erl|hs|clj|lua|p[lm]|r|dart|zig|tf|proto|graphql|s?css|coffee|map)$/i,
  ],
  ['prose', /\.(?:mdx?|markdown|rst|adoc|asciidoc|rdoc|pod|txt|html?|po)$|(?:^|\/)README$/i],
  ['shell', /\.(?:(?:ba|z|k)?sh|bats|bat|cmd|ps1|mk|sql)$|(?:^|\/)(?:Makefile|Dockerfile)[^/]*$/i],
  ['yaml', /\.ya?ml(?:\.\w+)?$/i],
  ['data', /\.(?:json\w?|ipynb|xml|xaml|resx|plist|svg|csv|snap|lock|tfstate|log)$/i],
];

/** A file's hits come one after another, so remembering the last path spares nearly every look-up. */
function rememberLast<Result>(compute: (path: string) => Result): (path: string) => Result {
  let last: { path: string; result: Result } | undefined;
  return (path) => {
    if (last?.path !== path) last = { path, result: compute(path) };
    return last.result;
  };
}

export const pathFacts = rememberLast((path): readonly FactId[] => {
  if (isMessage(path)) return ['path-message'];
  const pathClass = classOf(path);
  return PRODUCTION.test(path) ? [pathClass, 'path-production'] : [pathClass];
});

export function isTestOrDocs(path: string): boolean {
  return pathFacts(path).some((id) => id === 'path-test' || id === 'path-docs');
}

export const dialectOf = rememberLast(
  (path): Dialect => (isFile(path) ? (DIALECTS.find(([, pattern]) => pattern.test(path))?.[0] ?? 'settings') : 'prose'),
);
