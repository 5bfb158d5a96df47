/** Values that nobody chose in order to keep them secret: defaults, and the words that are already on the page. */
import { lengthAt } from '../../text/syntax/tape.js';
import { type Passage, spaced } from './passage.js';

/** What people build a value from when any value will do. */
const STOCK_WORDS =
  `password passwort passwd passphrase pass pwd pw word secret token key api auth access client credential jwt session
  cookie app application admin administrator root user username guest default sa login master manager system
  test testing tester dev develop development local localhost debug demo example sample dummy fake mock ci temp tmp
  change changed changeme changeit me this it please replace set insecure unsafe unsecure secure strong super very top
  long random string value some something any my your our the a an not no is for only in to be use do real really
  production prod here new old foo bar baz qux abc abcd abcdef xyz asdf qwerty letmein hunter hello world blah none
  invalid wrong unused empty unknown hashed encrypted db database sql mysql maria mariadb postgres postgresql pg psql
  mssql oracle mongo mongodb redis rabbit rabbitmq elastic minio grafana keycloak ldap smtp mail docker android
  keyboard cat shh at least chars characters and with of base signing encryption`.split(/\s+/);
const STOCK = new Set(STOCK_WORDS);
const LONGEST_WORD = 16;
const MIN_ECHO_LENGTH = 3;
const DISGUISES: Readonly<Record<string, string>> = {
  '@': 'a',
  4: 'a',
  3: 'e',
  1: 'i',
  0: 'o',
  $: 's',
  5: 's',
  7: 't',
};
/** Counting, a repeated digit, or too few digits to matter. */
const IDLE_NUMBER = /^(?:\d{1,2}|0?1234?5?6?7?8?9?0?|(\d)\1+|4?321|(?:123)+)$/;

/** How many letters of a run can be spelled with known words. A word under three letters counts only beside others. */
function spelled(run: string, isKnown: (word: string) => boolean): number {
  const best = [0];
  for (let end = 1; end <= run.length; end++) {
    let most = best[end - 1] as number;
    for (let start = Math.max(0, end - LONGEST_WORD); start < end; start++) {
      const sofar = best[start] as number;
      if ((end - start > 2 || sofar === start) && isKnown(run.slice(start, end)))
        most = Math.max(most, sofar + end - start);
    }
    best.push(most);
  }
  return best[run.length] as number;
}

/** The share of a value's letters that known words spell, as it stands or with `p4ssw0rd` read as `password`. */
export function shareSpelled(value: string, isKnown: (word: string) => boolean): number {
  const lower = value.toLowerCase();
  const undisguised = lower.replace(/[@43105$7](?=[@43105$7]?[a-z])/g, (mark) => DISGUISES[mark] as string);
  const shares = [...new Set([lower, undisguised])].map((text) => {
    const runs = text.match(/[a-z]+/g) ?? [];
    const letters = runs.join('').length;
    return letters === 0 ? 0 : runs.reduce((sum, run) => sum + spelled(run, isKnown), 0) / letters;
  });
  return Math.max(...shares);
}

export const isStockWord = (word: string): boolean => STOCK.has(word);

/** Such as `changeme`, `P@ssw0rd!`, `admin123` and `12345678`, but not `Admin@2024`. */
export function isWellKnown(value: string): boolean {
  const numbers = value.match(/\d+/g) ?? [];
  if (!numbers.every((number) => IDLE_NUMBER.test(number))) return false;
  return /^\d+$/.test(value) || shareSpelled(value, isStockWord) === 1;
}

const WORD = /(?:(?<![A-Za-z])|(?<=[a-z])(?=[A-Z]))[A-Z]*[a-z]*/y;
const RUN = /(?<![A-Za-z])[A-Za-z]+/y;

/** Whether a run of letters, or one of the words of a name in camel case, stands here and has this length. */
const isWordAt = (text: string, at: number, length: number): boolean =>
  lengthAt(RUN, text, at) === length || lengthAt(WORD, text, at) === length;

/** Tells the words of the path and of the passage. A value that is only given twice is no echo of itself. */
export function wordsAround(
  { above, below, before, after }: Passage,
  path: string,
  value: string,
): (word: string) => boolean {
  let text: string | undefined;
  let lowerCase = '';
  /** Every part of the value is asked about, and most start with three letters that the text lacks. */
  const firstOfHead = new Map<string, number>();
  const withoutValue = (line: string): string =>
    line.includes(value) && /pass|pwd|secret|token|key|:\/\//i.test(line) ? line.replaceAll(value, ' ') : line;
  return (word) => {
    if (word.length < MIN_ECHO_LENGTH) return false;
    if (text === undefined) {
      // In lower case, a few letters outside ASCII would turn into ASCII or change their length.
      text = [path, before, after, ...[...above, ...below].map(withoutValue)].join(' ').replace(/[^\0-\xff]/g, ' ');
      lowerCase = text.toLowerCase();
    }
    const head = word.slice(0, MIN_ECHO_LENGTH);
    const first = firstOfHead.get(head) ?? lowerCase.indexOf(head);
    firstOfHead.set(head, first);
    for (let at = first < 0 ? -1 : lowerCase.indexOf(word, first); at >= 0; at = lowerCase.indexOf(word, at + 1))
      if (isWordAt(text, at, word.length)) return true;
    return false;
  };
}

const ACCOUNT = /user|login|database|db|name|image|host|account|:\/\//i;

/** Whether a user, a database or a service on a line nearby has the very same name. */
export function namesAccount({ above, below, before, after }: Passage, value: string): boolean {
  const wanted = ` ${spaced(value).trim()} `;
  const [, firstWord = ''] = wanted.split(' ');
  const names = (line: string): boolean =>
    line.toLowerCase().includes(firstWord) && ACCOUNT.test(line) && ` ${spaced(line)} `.includes(wanted);
  const isOther = (line: string): boolean => names(line) && !/pass|pwd|secret|:\/\//i.test(line);
  return wanted.length > 4 && (names(before) || names(after) || above.some(isOther) || below.some(isOther));
}
