/** Says where a match is without giving a secret away: a key can be one, and a pointer is made of keys. */
import { wordiness } from '../../scanners/text/shape.js';
import { detectInText } from '../detect/detect.js';
import { type Entry, fieldsOf } from './entries.js';

const MAX_NAME_LENGTH = 128;
/** Long and unbroken like a token, or shorter and with a password's symbols. */
const UNBROKEN_RUN = /[\w+/=.:-]{16,}|(?=[!-~]*[!#$%&*?@^])[!-~]{8,}/g;
const MIN_NAME_WORDINESS = 0.6;
/** A shorter value turns up inside ordinary keys by chance. */
const MIN_TELLING_LENGTH = 4;

/** Errs towards yes, and holds whichever types were selected: a shorter pointer costs little. */
export function looksSecret(name: string): boolean {
  if (name.length > MAX_NAME_LENGTH) return true;
  const runs = name.match(UNBROKEN_RUN) ?? [];
  return runs.some((run) => wordiness(run) < MIN_NAME_WORDINESS) || detectInText(name).length > 0;
}

function foundValues(entries: readonly Entry[]): Set<string> {
  const fields = entries.flatMap(fieldsOf);
  const values = fields.flatMap(({ text, spans }) => spans.map(({ start, end }) => text.slice(start, end)));
  return new Set(values.filter(({ length }) => length >= MIN_TELLING_LENGTH && length <= MAX_NAME_LENGTH));
}

/** Returns a function that gives an entry's RFC 6901 pointer, cut before the first key that looks secret. */
export function createPointerFinder(marked: readonly Entry[]): (entry: Entry) => string {
  const values = foundValues(marked);
  const lengths = [...new Set([...values].map(({ length }) => length))];
  const repeatsValue = (key: string): boolean =>
    lengths.some((length) => {
      for (let at = 0; at + length <= key.length; at++) if (values.has(key.slice(at, at + length))) return true;
      return false;
    });
  const isSecretKey = ({ key, keyField }: Entry): boolean =>
    typeof key === 'string' && (Boolean(keyField?.spans.length) || looksSecret(key) || repeatsValue(key));

  const known = new Map<Entry, { pointer: string; isCut: boolean }>();
  const locate = (entry: Entry): { pointer: string; isCut: boolean } => {
    if (!entry.parent) return { pointer: '', isCut: false };
    let place = known.get(entry);
    if (place) return place;
    const { pointer, isCut } = locate(entry.parent);
    if (isCut || isSecretKey(entry)) place = { pointer, isCut: true };
    else place = { pointer: `${pointer}/${String(entry.key).replaceAll('~', '~0').replaceAll('/', '~1')}`, isCut };
    known.set(entry, place);
    return place;
  };
  return (entry) => locate(entry).pointer;
}
