export interface Span {
  readonly type: string;
  readonly start: number;
  /** Exclusive. */
  readonly end: number;
}

export const byPosition = (a: Span, b: Span): number => a.start - b.start || b.end - a.end;

export const markerFor = (type: string): string => `[REDACTED_${type.toUpperCase()}]`;

/** Joins spans that overlap. The union takes the type of the one that starts first. */
export function mergeSpans(spans: readonly Span[]): Span[] {
  const merged: Span[] = [];
  for (const span of spans.toSorted(byPosition)) {
    const last = merged.at(-1);
    if (last && span.start < last.end) merged[merged.length - 1] = { ...last, end: Math.max(last.end, span.end) };
    else merged.push(span);
  }
  return merged;
}

export function replaceSpans(text: string, spans: readonly Span[]): string {
  let result = '';
  let copied = 0;
  for (const { type, start, end } of mergeSpans(spans)) {
    result += text.slice(copied, start) + markerFor(type);
    copied = end;
  }
  return result + text.slice(copied);
}

/** Re-expresses offsets in another unit. `advance` is called with rising offsets, so one pass over the text serves. */
export function convertSpans(spans: readonly Span[], advance: (offset: number) => number): Span[] {
  const offsets = [...new Set(spans.flatMap(({ start, end }) => [start, end]))].sort((a, b) => a - b);
  const converted = new Map(offsets.map((offset) => [offset, advance(offset)]));
  return spans.map(({ type, start, end }) => ({
    type,
    start: converted.get(start) as number,
    end: converted.get(end) as number,
  }));
}
