/** The default of a look-up in the environment, which takes the name that the look-up is assigned to. */
import type { Rule, RuleMatch } from '../rule.js';
import { readName } from './names.js';
import { isPlausible } from './plausible.js';

const VARIABLE = String.raw`["'][A-Z][A-Z\d_]{1,60}["']`;
/** Another call with two strings, as in `config.get("section", "option")`, has no default. */
const CALL = String.raw`[\w.:$]{1,50}\(\s{0,40}${VARIABLE}|[\w.:$]{0,40}(?:[Ee]nv|[Pp]roperty)\w{0,16}\(["'][\w.:-]{1,60}["']`;
const READ = String.raw`(?:${CALL})\)|[\w.$]{1,30}\[${VARIABLE}\]|[\w.]{0,20}(?:env|secrets|vars)\.\w{1,60}`;
const OTHERWISE = String.raw`\s{1,40}(?:\|\||\?\?|\?:|or)\s{1,40}| \{ |\.(?:unwrap_or(?:_else)?|orElse|getOrElse)\((?:\|_\| )?`;
const LOOK_UP = new RegExp(
  String.raw`(?:(?:${CALL}),\s{0,40}(?:default(?:_?[Vv]alue)? ?[=:] ?)?|(?:\$\{\{ ?)?(?:${READ})(?:${OTHERWISE}))(?=[bu]?["'\x60])|` +
    String.raw`["']?\$\{(?:\w{1,60}:?[-=]|[\w.-]{1,60}:(?![?+]))|["']?\{\{[^{}\n]{1,80}\| ?default\((?=["'])`,
  'y',
);

/** Where the default starts, if a look-up that has one starts at `at`. */
export function startOfDefault(text: string, at: number): number | undefined {
  LOOK_UP.lastIndex = at;
  return LOOK_UP.test(text) ? LOOK_UP.lastIndex : undefined;
}

function readUnsetDefault({ index, 0: whole, 1: name = '', 2: value = '' }: RegExpExecArray): RuleMatch[] {
  if (!readName(name).strong || !isPlausible(value, readName(name))) return [];
  const end = index + whole.length;
  return [{ start: end - value.length, end, name, form: 'fallback', quoted: false }];
}

/** The assignment rule would take the hyphen, and the value after it, for more of the name. */
export const shellDefaultRule: Rule = {
  id: 'shell-default',
  title: "Credential as a shell variable's default",
  kind: 'generic',
  label: 'generic-secret',
  anchors: ['password-', 'passwd-', 'pass-', 'passphrase-', 'pwd-', 'secret-', 'token-', 'key-'],
  pattern: /(?<=\$\{(?=([A-Z][A-Z\d_]{2,60})-)\w{0,60})[A-Z]{3,10}-["']?([^\s"'}]{4,200})(?=["']?\})/,
  extract: readUnsetDefault,
  reach: 'near',
  examples: ['connect "${DB_PASSWORD-{alnum:20}}"'],
  nearMisses: ['connect "${DB_PASSWORD-$OTHER}"', 'id: ${api.key-name:billing}'],
};
