import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseRawDiff } from '../../../src/scanners/sources/scope/raw-diff.js';
import { BatchParser } from '../../../src/system/git/objects.js';

const RUNS = { seed: 1, numRuns: 300 };

it('splits cat-file output the same however it is cut', () => {
  const content = fc.oneof(
    fc.uint8Array({ maxLength: 40 }).map(Buffer.from),
    fc.constant(Buffer.from('abc blob 3\n\n')),
  );
  fc.assert(
    fc.property(fc.array(fc.option(content)), fc.integer({ min: 1, max: 50 }), (objects, step) => {
      const stream = Buffer.concat(
        objects
          .flatMap((bytes) => (bytes ? [`abc blob ${bytes.length}\n`, bytes, '\n'] : ['abc missing\n']))
          .map((part) => Buffer.from(part)),
      );
      const read = [];
      let [pieces, lasts] = [[], 0];
      const parser = new BatchParser(
        (piece, isLast) => {
          pieces.push(Buffer.from(piece));
          lasts += Number(isLast);
        },
        (header) => {
          read.push(header ? Buffer.concat(pieces) : null);
          pieces = [];
        },
      );
      for (let at = 0; at < stream.length; at += step) parser.push(stream.subarray(at, at + step));
      expect(read).toEqual(objects);
      expect(lasts).toBe(objects.filter(Boolean).length);
    }),
    RUNS,
  );
});

it('takes no file name for a record or a commit in a raw diff', () => {
  const path = fc.oneof(
    fc.string({ minLength: 1 }),
    fc.constantFrom(':100644 100644 a b R100', 'c'.repeat(40), 'a\nb'),
  );
  const record = fc.record({ status: fc.constantFrom('A', 'M', 'D', 'R100', 'RR', 'AM'), path, oldPath: path });
  const SHAPES = {
    A: [':000000 100644 00 ff A', []],
    M: [':100644 100644 aa ff M', ['aa']],
    D: [':100644 000000 aa 00 D'],
    R100: [':100644 100644 aa ff R100', ['aa']],
    RR: ['::100644 100644 100644 aa bb ff RR', ['aa', 'bb']],
    AM: ['::000000 100644 100644 00 bb ff AM', ['bb']],
  };
  fc.assert(
    fc.property(fc.array(fc.array(record)), (commits) => {
      const changes = [];
      const feed = parseRawDiff((change) => changes.push(change));
      const expected = commits.flatMap((records, index) => {
        feed(`c${index}`);
        return records.flatMap(({ status, path, oldPath }) => {
          const [line, bases] = SHAPES[status];
          for (const field of status === 'R100' ? [line, oldPath, path] : [line, path]) feed(field);
          return bases ? [{ path, oid: 'ff', isSubmodule: false, bases, commit: `c${index}` }] : [];
        });
      });
      expect(changes).toEqual(expected);
    }),
    RUNS,
  );
});
