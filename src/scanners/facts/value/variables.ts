/** Tells `$NAME` from a password that holds a dollar sign. */
import type { Hit } from '../../engine/hit.js';
import { profileWords } from '../../text/words.js';

const MAX_LENGTH = 200;
const NAME = String.raw`[A-Z_][A-Z\d_]+|[a-z_]{2}[a-z_]*(?:[A-Z][a-z]+)*\d?|(?:[A-Z][a-z]+)+|[a-z]{3,}(?:_[a-z\d]+)+|\d|env:\w+`;
/** What precedes the variable, its name, and then a path or a member. */
const VARIABLE = new RegExp(String.raw`^([\w./:-]*)\\?\$(${NAME})(?:(?:[./:-]|->|\[)[\w$./:>\]-]*)?$`);
/** Such a name is filled in by some later step, whatever the language of the file. */
const TELLING_NAME = /^env:|^\d$|[a-z]_[a-z]|pass|pwd|secret|token|key|auth|cred/i;
const PLAIN_WORD = /^(?:[A-Z]?[a-z]+|[A-Z]+|[a-z]+(?:[A-Z][a-z]{2,})+)?\d{0,4}$/;
/** Shorter words, such as `db`, cannot be told from random letters. */
const MIN_JUDGED_LENGTH = 6;

/** `"a$b"` holds a variable, and `'a$b'` does not. */
const INTERPOLATES =
  /\.(?:(?:ba|z|k)?sh|bats|ps1|mk|php|p[lm]|kts?|groovy|gradle|dart|scala|tcl|env)$|(?:^|\/)(?:Makefile|Dockerfile|Jenkinsfile|\.env)[^/]*$/i;
const NEVER_INTERPOLATES = /\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|cs|vb|swift|mm?|[ch](?:pp|c)?|exs?|lua|tf)$/i;

const isPlainWords = (text: string): boolean =>
  text
    .split(/[./:_-]/)
    .every(
      (word) => PLAIN_WORD.test(word) && (word.length < MIN_JUDGED_LENGTH || profileWords(word).bits > -word.length),
    );

export function isVariable({ value, text, match }: Hit, path: string): boolean {
  const [, lead = '', name] = (value.length <= MAX_LENGTH && VARIABLE.exec(value)) || [];
  if (name === undefined || !isPlainWords(lead)) return false;
  const startsWord = !/[A-Za-z\d]$/.test(lead);
  if (startsWord && TELLING_NAME.test(name)) return true;
  if (INTERPOLATES.test(path) && text[match.start - 1] !== "'") return true;
  // Settings and documents are often templates, but there `Dragon$fire` is likelier a password.
  return startsWord && isPlainWords(name) && !(match.quoted && NEVER_INTERPOLATES.test(path));
}
