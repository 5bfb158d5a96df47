export interface Span {
  readonly start: number;
  readonly end: number;
}

export const HIDDEN = '****';

/** Sorted, with spans that overlap or touch made one. */
export function mergeSpans(spans: readonly Span[]): Span[] {
  const merged: { start: number; end: number }[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else if (end > start) merged.push({ start, end });
  }
  return merged;
}

/** Hides by offset, so no order of replacement can leave part of a value showing. */
export function hideSpans(text: string, spans: readonly Span[]): string {
  let result = '';
  let at = 0;
  for (const { start, end } of mergeSpans(spans)) {
    result += text.slice(at, Math.max(at, start)) + HIDDEN;
    at = end;
  }
  return result + text.slice(at);
}

/** What sorted spans leave uncovered of a text of this length. */
export function spansBetween(spans: readonly Span[], length: number): Span[] {
  const between: Span[] = [];
  let covered = 0;
  for (const { start, end } of spans) {
    if (covered < start) between.push({ start: covered, end: start });
    covered = end;
  }
  if (covered < length) between.push({ start: covered, end: length });
  return between;
}

/** The index of the first of these sorted spans that ends after `offset`. */
export function firstEndingAfter(spans: readonly Span[], offset: number): number {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((spans[middle] as Span).end <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}
