/** What a path says: the part that the file plays in its project, and the kind of text in it. */
import type { FactId } from '../../domain/facts.js';
import { isFile, isMessage } from '../../domain/paths.js';

const CLASSES: readonly (readonly [FactId, RegExp])[] = [
  [
    'path-test',
    /(?:^|[/._-])(?:(?:unit|integration)?tests?|specs?|testing|test(?:data|utils?|suite|cases?|lib|kit)|conftest|fixtures?|mocks?|stubs?|e2e|cassettes?|snap(?:shots?)?|golden|bench(?:marks?)?|fuzz)(?:[/._-]|$)|[a-z](?:Tests?|Spec|IT|TestCase)[./]|(?:^|[/.])Test(?:s|ing|[A-Z]\w*)?[/.]|\.(?:bats|feature|t|\w{2,}test)$/,
  ],
  [
    'path-docs',
    /(?:^|[/._-])(?:docs?|documentation|examples?|samples?|tutorials?|demos?|readme|changelog)(?:[/._-]|$)|\.(?:mdx?|markdown|rst|adoc|asciidoc|rdoc|pod)$/i,
  ],
  ['path-vendored', /(?:^|\/)(?:vendor|node_modules|third[_-]?party|site-packages|Pods)\/|\.min\.js$/],
  [
    'path-config',
    /\.(?:ya?ml|json|toml|ini|cfg|cnf|conf|config|properties|xml|plist|tf|tfvars|tfstate)$|(?:^|\/)(?:\.|Dockerfile)[^/]*$|\.env$/i,
  ],
];
const PRODUCTION = /(?:^|[/._-])(?:prod|production|live|deploy)(?:[/._-]|$)/i;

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
  const pathClass = CLASSES.find(([, pattern]) => pattern.test(path))?.[0] ?? 'path-source';
  return PRODUCTION.test(path) ? [pathClass, 'path-production'] : [pathClass];
});

export function isTestOrDocs(path: string): boolean {
  return pathFacts(path).some((id) => id === 'path-test' || id === 'path-docs');
}

export const dialectOf = rememberLast(
  (path): Dialect => (isFile(path) ? (DIALECTS.find(([, pattern]) => pattern.test(path))?.[0] ?? 'settings') : 'prose'),
);
