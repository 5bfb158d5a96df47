/** The line protocol of `guard --stdio`: one JSON request a line, one reply a line, in order. Offsets are code points. */

import { codePointsToUnits, unitsToCodePoints } from '../detect/offsets.js';
import { BUILTIN_SECRET_TYPES } from '../detect/secret-types.js';
import type { Span } from '../detect/spans.js';
import { readConfig } from '../evaluator/config.js';
import { evaluateHere } from '../evaluator/evaluate-here.js';
import { GuardError, toGuardError } from '../failure.js';
import { MAX_REQUEST_BYTES } from '../limits.js';
import { type Entry, readEntries } from '../values/entries.js';
import { listMatches } from '../values/find.js';
import { markSecrets } from '../values/mark.js';
import { checkNames, invalid, isRecord, readOptions, readStrings, type Selection } from '../values/options.js';
import { rebuild } from '../values/redact.js';

const PROTOCOL_VERSION = 1;
const SCAN_FIELDS = ['value', 'secret_types', 'custom_matches'];

type Request = Record<string, unknown>;

/** A client runs its own detectors, and sends what they found in each text. */
function readCustomMatches(found: unknown): Map<string, Span[]> {
  const wrong = (): GuardError => invalid('custom_matches must be a list of {text, spans: [{type, start, end}]}');
  const isSpan = (span: unknown): span is Span =>
    isRecord(span) && typeof span.type === 'string' && Number.isInteger(span.start) && Number.isInteger(span.end);
  if (!Array.isArray(found)) throw wrong();
  const byText = new Map<string, Span[]>();
  for (const item of found) {
    const { text, spans } = isRecord(item) ? item : {};
    if (typeof text !== 'string' || !Array.isArray(spans) || !spans.every(isSpan)) throw wrong();
    const inUnits = codePointsToUnits(text, spans);
    if (spans.some(({ start, end }) => start < 0 || start >= end) || inUnits.some(({ end }) => end > text.length)) {
      throw invalid('custom_matches has offsets that are not within their text');
    }
    byText.set(text, [...(byText.get(text) ?? []), ...inUnits]);
  }
  return byText;
}

function readSelection({ secret_types, custom_matches }: Request): Selection {
  const { types } = readOptions(secret_types == null ? {} : { secretTypes: readStrings('secret_types', secret_types) });
  const custom = readCustomMatches(custom_matches ?? []);
  return { types, detectCustom: (text) => custom.get(text) ?? [] };
}

function readValue(request: Request): unknown {
  if (!('value' in request)) throw invalid('the request has no value');
  return request.value;
}

function scan(request: Request): Entry[] {
  const selection = readSelection(request);
  const entries = readEntries(readValue(request));
  markSecrets(entries, selection);
  return entries;
}

const OPERATIONS = new Map<unknown, { fields: readonly string[]; run(request: Request): unknown }>(
  Object.entries({
    describe: { fields: [], run: () => ({ protocol: PROTOCOL_VERSION, secret_types: BUILTIN_SECRET_TYPES }) },
    find: {
      fields: SCAN_FIELDS,
      run: (request: Request) =>
        listMatches(scan(request), unitsToCodePoints).map(({ inKey, ...match }) => ({ ...match, in_key: inKey })),
    },
    redact: { fields: SCAN_FIELDS, run: (request: Request) => rebuild(scan(request)[0] as Entry) },
    evaluate: {
      fields: ['value', 'config'],
      run: (request: Request) => evaluateHere(readValue(request), readConfig(request.config ?? {})),
    },
  }),
);

function parseRequest(line: string | undefined): Request {
  if (line === undefined) throw new GuardError('payload_too_large', `the request is over ${MAX_REQUEST_BYTES} bytes`);
  try {
    const request: unknown = JSON.parse(line);
    if (isRecord(request)) return request;
  } catch {
    // The parser's message quotes the line.
  }
  throw new GuardError('normalization_error', 'the request is not a JSON object');
}

/** The reply to a line, where `undefined` stands for one that was too long. It never throws. */
export function answerLine(line: string | undefined): string {
  let id: unknown = null;
  try {
    const request = parseRequest(line);
    const given = request.id ?? null;
    if (typeof given === 'object' && given !== null) throw invalid('id must be a number or a string');
    id = given;
    const operation = OPERATIONS.get(request.op);
    if (!operation) throw invalid(`op must be one of ${[...OPERATIONS.keys()].join(', ')}`);
    checkNames(request, ['id', 'op', ...operation.fields]);
    return JSON.stringify({ id, result: operation.run(request) });
  } catch (error) {
    const { code, message } = toGuardError(error);
    return JSON.stringify({ id, error: { code, message } });
  }
}
