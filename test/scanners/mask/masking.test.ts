import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fact } from '../../../src/domain/facts.js';
import { hideSpans } from '../../../src/domain/spans.js';
import { ScanMasker } from '../../../src/scanners/mask/scan-masker.js';
import { ALPHABETS, seeded } from '../../support/random.js';
import { expectNoFragment } from '../../support/sandbox.js';

const random = seeded('masking');

it('hides every span under any overlap, and nothing else', () => {
  // Each character is different, so what shows tells which offsets were hidden.
  const text = Array.from({ length: 60 }, (_, index) => String.fromCharCode(0x100 + index)).join('');
  const span = fc.tuple(fc.nat(60), fc.nat(60)).map(([a, b]) => ({ start: Math.min(a, b), end: Math.max(a, b) }));
  fc.assert(
    fc.property(fc.array(span, { maxLength: 8 }), (spans) => {
      const outside = [...text].filter((_, at) => !spans.some(({ start, end }) => at >= start && at < end));
      expect(hideSpans(text, spans).replaceAll('*', '')).toBe(outside.join(''));
    }),
    { seed: 1, numRuns: 500 },
  );
});

it('hides known values that overlap each other, and their encoded forms', () => {
  const masker = new ScanMasker();
  for (const value of ['correct horse', 'horse battery', 'open sesame']) masker.learn(value, []);
  const encoded = [
    'open%20sesame',
    Buffer.from('open sesame').toString('base64').replace('=', ''),
    Buffer.from('open sesame').toString('hex'),
  ];
  expect(masker.text(`a correct horse battery b ${encoded.join(' ')}`)).toBe('a **** b **** **** ****');
});

it('hides random runs that it was never told of', () => {
  const masker = new ScanMasker();
  for (const alphabet of ['alnum', 'hex', 'base64', 'urlsafe', 'base32', 'loweralnum']) {
    for (let trial = 0; trial < 300; trial++) {
      const value = random.chars(20 + random.int(30), ALPHABETS[alphabet]);
      expectNoFragment(masker.text(`see ${value}.`), value);
    }
  }
});

it('leaves ordinary code and paths readable', () => {
  const masker = new ScanMasker();
  masker.learn('postgres', [fact('dictionary-words')]);
  const code = 'const connectionSettings = loadConfiguration(process.env.DATABASE_URL, "production", ';
  expect(masker.context({ before: code, after: ');' })).toBe(`${code}[SECRET]);`);
  const path = `postgres/cache/${random.chars(32, ALPHABETS.hex)}.json`;
  expect(masker.maskName(path)).toBe(path);
  expect(masker.text(`/tmp/${random.chars(12)}/runs/state.json`)).toBe('/tmp/****/runs/state.json');
});

it('previews the ends of a token, and nothing of a password or a short value', () => {
  const masker = new ScanMasker();
  const value = random.chars(40);
  expect(masker.preview(value.slice(0, 20), 'provider')).toBe(
    `${value.slice(0, 4)}****...****${value.slice(16, 20)} (len=20)`,
  );
  expect(masker.preview(value.slice(0, 19), 'provider')).toBe('**** (len=19)');
  expect(masker.preview(value, 'generic')).toBe('**** (len=40)');
});
