import { expect, it } from 'vitest';
import { SourceMemory } from '../../../src/scanners/collect/source-memory.js';
import { sourceAt } from '../../../src/scanners/sources/scope/listing.js';

const RULES = { disabled: [] };
const version = (oid, more = {}) => sourceAt({ kind: 'blob', path: 'a.py', oid, ...more });
const [first, second] = [version('1'), version('2')];

/** Whether the last of `sources` is read, after a scan in which `second` followed `first` and gave `result`. */
function isReadAgain(result, { sources = [first, second], rules = RULES, build = 'one' } = {}) {
  const earlier = new SourceMemory('one', []);
  earlier.toRead([first, second], RULES);
  earlier.note(second, { outcome: 'read', occurrences: [], repeats: 0, ...result });
  return new SourceMemory(build, earlier.keys).toRead(sources, rules).includes(sources.at(-1));
}

it.each([
  ['was empty', {}, { sources: [second] }],
  ['only repeated the versions that still come before it', { repeats: 1 }, {}],
])('skips a source that %s', (_, result, later) => expect(isReadAgain(result, later)).toBe(false));

it.each([
  ['gave an occurrence', { occurrences: [{}] }, {}],
  ['could not be read', { outcome: 'too-large' }, {}],
  ['has a member that could not be read', { members: { skipped: [{ reason: 'too-deep' }] } }, {}],
  ['repeated a version that is gone', { repeats: 1 }, { sources: [second] }],
  ['repeated a version and is now in HEAD', { repeats: 1 }, { sources: [first, version('2', { inHead: true })] }],
  ['has another path', {}, { sources: [version('2', { path: '.env' })] }],
  ['meets other rules', {}, { rules: { disabled: ['jwt'] } }],
  ['meets another build', {}, { build: 'two' }],
])('reads a source again that %s', (_, result, later) => expect(isReadAgain(result, later)).toBe(true));
