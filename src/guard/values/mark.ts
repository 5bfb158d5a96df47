/**
 * Marks the secrets in a value's fields. All fields are laid out as one document and scanned once. That is faster
 * than a scan for each, lets a key say what its value is, and finds a private key that is kept as an array of lines.
 */
import { detectInText } from '../detect/detect.js';
import type { Span } from '../detect/spans.js';
import type { Entry, Field } from './entries.js';
import type { Selection } from './options.js';

/** A value that reads the same between quotes. Any other stands on lines of its own, as it would in a file. */
const QUOTABLE = /^[^"\n\r]{1,512}$/;
/** A blank line, so that the next field is not read as more of a wrapped base64 run. */
const GAP = '\n\n';

interface Placement {
  readonly field: Field;
  readonly start: number;
  readonly end: number;
  readonly isKey: boolean;
}

function layOut(entries: readonly Entry[]): { document: string; placements: Placement[] } {
  const placements: Placement[] = [];
  let document = '';
  const place = (before: string, field: Field, after: string, isKey: boolean): void => {
    const start = document.length + before.length;
    placements.push({ field, start, end: start + field.text.length, isKey });
    document += before + field.text + after;
  };
  for (const { keyField, valueField, parent } of entries) {
    if (keyField && valueField && QUOTABLE.test(valueField.text)) {
      place('"', keyField, '": ', true);
      place('"', valueField, '",\n', false);
      continue;
    }
    if (keyField) place('"', keyField, `",${GAP}`, true);
    if (valueField) place('', valueField, parent ? GAP : '', false);
  }
  return { document, placements };
}

/** Gives each field its part of each span. Both lists are in order of position. */
function distribute(spans: readonly Span[], placements: readonly Placement[]): void {
  let first = 0;
  for (const span of spans) {
    while ((placements[first]?.end ?? Number.POSITIVE_INFINITY) <= span.start) first++;
    for (let index = first; index < placements.length; index++) {
      const { field, start, end, isKey } = placements[index] as Placement;
      if (start >= span.end) break;
      const isPassedOver = isKey && span.start < start && span.end > end;
      if (isPassedOver || start === end) continue;
      field.spans.push({
        type: span.type,
        start: Math.max(span.start, start) - start,
        end: Math.min(span.end, end) - start,
      });
    }
  }
}

export function markSecrets(entries: readonly Entry[], { types, detectCustom }: Selection): void {
  const { document, placements } = layOut(entries);
  distribute(detectInText(document, types), placements);
  if (!detectCustom) return;
  for (const { field } of placements) {
    for (const span of detectCustom(field.text)) field.spans.push(span);
  }
}
