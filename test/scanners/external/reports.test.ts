import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { CopiedText } from '../../../src/scanners/external/copied-text.js';
import { detectSecrets } from '../../../src/scanners/external/detect-secrets.js';
import { gitleaks } from '../../../src/scanners/external/gitleaks.js';
import { Locator } from '../../../src/scanners/external/locate.js';
import { trufflehog } from '../../../src/scanners/external/trufflehog.js';
import { sha1 } from './stand-ins.js';

const RUNS = { seed: 5, numRuns: 300 };
const anyText = fc.string({ unit: 'grapheme', minLength: 1 });
const result = fc.record({ file: anyText, line: fc.nat(), rule: fc.stringMatching(/^[a-z-]{1,20}$/), value: anyText });
const OUR_WORDS = [undefined, 'its report could not be read', 'it logged an error'];

const FORMATS = {
  gitleaks: {
    tool: gitleaks,
    entry: ({ file, line, rule, value }) => ({ File: file, StartLine: line, RuleID: rule, Secret: value }),
    print: (entries) => JSON.stringify(entries, null, 1),
    expected: (given) => given,
  },
  trufflehog: {
    tool: trufflehog,
    entry: ({ file, line, rule, value }) => ({
      SourceMetadata: { Data: { Filesystem: { file, line } } },
      DetectorName: rule,
      Raw: value,
      Verified: false,
    }),
    print: (entries) => entries.map((entry) => JSON.stringify(entry)).join('\r\n'),
    expected: (given) => given,
  },
  'detect-secrets': {
    tool: detectSecrets,
    entry: ({ file, line, rule, value }) => ({
      filename: file,
      line_number: line,
      type: rule,
      hashed_secret: sha1(value),
    }),
    print: (entries) => JSON.stringify({ results: { file: entries } }),
    expected: ({ value, ...given }) => ({ ...given, sha1: sha1(value) }),
  },
};

describe.each(Object.entries(FORMATS))('the reader of %s', (_, { tool, entry, print, expected }) => {
  it('gives back every result, whatever fields a later release adds', () => {
    const extra = fc.dictionary(fc.stringMatching(/^New[A-Z]{1,5}$/), fc.jsonValue());
    const property = fc.property(fc.array(result), extra, (results, fields) => {
      const reading = tool.read(print(results.map((given) => ({ ...entry(given), ...fields }))), '');
      expect(reading).toMatchObject({ failure: undefined, sightings: results.map(expected) });
    });
    fc.assert(property, RUNS);
  });

  it('fails for one damaged result, and keeps the others', () => {
    const wrong = fc.constantFrom(undefined, null, [], -1.5);
    const property = fc.property(fc.array(result), result, fc.nat(3), wrong, (results, victim, field, damage) => {
      const damaged = { ...entry(victim), [Object.keys(entry(victim))[field]]: damage };
      const reading = tool.read(print([damaged, ...results.map(entry)]), '');
      expect(reading).toMatchObject({ failure: OUR_WORDS[1], sightings: results.map(expected) });
    });
    fc.assert(property, RUNS);
  });

  it('fails for a report that is cut short', () => {
    const property = fc.property(result, fc.nat(), (given, cut) => {
      const report = print([entry(given)]);
      expect(tool.read(report.slice(0, 1 + (cut % (report.length - 1))), '').failure).toBe(OUR_WORDS[1]);
    });
    fc.assert(property, RUNS);
  });

  it('never throws, and fails only in our own words', () => {
    const output = fc.oneof(fc.string({ unit: 'binary' }), fc.json());
    fc.assert(
      fc.property(output, output, (stdout, stderr) => OUR_WORDS.includes(tool.read(stdout, stderr).failure)),
      RUNS,
    );
  });
});

it('takes the `null` of betterleaks, and the usual logs, for a clean scan', () => {
  const log = '4:48PM INF scanned ~1978 bytes (1.98 KB) in 72ms\n4:48PM WRN leaks found: 6\n';
  expect(gitleaks.read('null\n', log)).toEqual({ sightings: [], failure: undefined });
  expect(gitleaks.read('[]', '\x1b[90m4:48PM\x1b[0m \x1b[31mERR\x1b[0m oops').failure).toBe('it logged an error');
});

describe('placing a result', () => {
  const sighting = { file: 'a', rule: 'rule', generic: false, value: '', parts: [], verified: false };
  const filler = fc.string({ unit: fc.constantFrom('a', ' ', '\n', '\r\n', 'é', '"', '%', '\\'), maxLength: 60 });
  const secret = fc.stringMatching(/^[B-Z2-9]{20,40}$/);
  const locate = (text, fields) => new Locator(new CopiedText(Buffer.from(text))).locate({ ...sighting, ...fields });

  it('finds the value from any line number, and by its hash from the right one', () => {
    const property = fc.property(filler, secret, filler, fc.nat(80), (before, value, after, line) => {
      const text = `${before} ${value} ${after}`;
      const placed = [{ trace: { start: Buffer.byteLength(before) + 1, text: value } }];
      expect(locate(text, { value, line })).toMatchObject(placed);
      expect(locate(text, { sha1: sha1(value), line: before.split('\n').length })).toMatchObject(placed);
    });
    fc.assert(property, RUNS);
  });

  it('always gives a place inside the file, and hides it', () => {
    const property = fc.property(filler, filler, fc.array(filler), fc.nat(80), (rest, value, parts, line) => {
      const text = `${rest}\n`;
      const placements = locate(text, { value, parts, line });
      expect(placements).not.toEqual([]);
      for (const { trace, hidden } of placements) {
        expect(trace.start).toBeLessThan(Buffer.byteLength(text));
        expect(Buffer.from(text).toString('latin1', trace.start, trace.end)).toBe(trace.text);
        expect(hidden.some(({ start, end }) => start <= trace.start && trace.end <= end)).toBe(true);
      }
    });
    fc.assert(property, RUNS);
  });
});

it.each(['ComponentSets', 'RequiredSets'])("reads a credential's other parts from betterleaks' %s", (field) => {
  const sets = [{ components: [{ Secret: 'second' }, { Secret: 'third' }] }];
  const report = JSON.stringify([{ File: 'a', StartLine: 1, RuleID: 'rule', Secret: 'first', [field]: sets }]);
  expect(gitleaks.read(report, '').sightings).toMatchObject([{ value: 'first', parts: ['second', 'third'] }]);
});
