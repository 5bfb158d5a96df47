/** A signed link says until when it holds, and its signature covers that time. */
import type { Hit } from '../../engine/hit.js';
import { lineBefore } from '../../rules/generic/line.js';

/** A session token makes a link this long. */
const MAX_LINK = 4096;
/** The parameters that are worth nothing without the signature. Any other credential in the link outlives it. */
const SIGNING_PARAMETER =
  /(?:[?&~;="' ]|\\u0026)(?:X-(?:Amz|Goog|Oss)-(?:Credential|Signature|Security-Token)|(?:AWS|OSS)AccessKeyId|Key-Pair-Id|Signature|Policy|sig|hmac|(?<=[?&]e=\d{10}&)token)=$/i;
const MAX_PARAMETER = 40;
const LINK_END = /[\s"'`<>]|$/;
const LINK_START = /[\s"'`<>?]/;
const END_PARAMETERS = ['expires', 'se', 'exp', 'e'];
const COMPACT_TIME = /^(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)Z$/;

function parametersAround(text: string, at: number): Map<string, string> {
  let start = at;
  while (start > Math.max(0, at - MAX_LINK) && !LINK_START.test(text[start - 1] as string)) start--;
  const rest = text.slice(at, at + MAX_LINK);
  const query = text.slice(start, at + rest.search(LINK_END)).replaceAll(/%3A/gi, ':');
  const pairs = query
    .split(/&amp;|\\u0026|[&~;]/)
    .map((pair) => /(?:^|=)([\w-]+)=([\w:.-]*)[^=]*$/.exec(pair.slice(0, 80)));
  return new Map(pairs.map((pair) => [pair?.[1]?.toLowerCase().replace(/^x-[a-z]+-/, 'x-') ?? '', pair?.[2] ?? '']));
}

/** In milliseconds, or NaN if the link does not say. */
function endOfValidity(parameters: Map<string, string>): number {
  const signedAt = parameters.get('x-date')?.replace(COMPACT_TIME, '$1-$2-$3T$4:$5:$6Z');
  if (signedAt) return Date.parse(signedAt) + 1000 * Number(parameters.get('x-expires'));
  const end = END_PARAMETERS.map((name) => parameters.get(name)).find(Boolean) ?? '';
  if (/^\d{10}$/.test(end)) return 1000 * Number(end);
  return /^\d{4}-\d\d-\d\d/.test(end) ? Date.parse(end) : Number.NaN;
}

export function isInExpiredLink({ text, match: { start } }: Hit): boolean {
  if (text[start - 1] !== '=' || !SIGNING_PARAMETER.test(text.slice(Math.max(0, start - MAX_PARAMETER), start))) {
    return false;
  }
  return endOfValidity(parametersAround(text, start)) < Date.now();
}

const PICTURE_LINK =
  /\.(?:png|jpe?g|gif|webp|avif|svg|mp[34]|webm)\?(?:[\w=%.,-]{1,60}&(?:amp;)?){0,8}(?:token|sig|signature)=$/i;

/** Such a token shows one picture to whoever has the page. An Azure signature may cover a whole container. */
export function isInPictureLink({ text, match: { start } }: Hit): boolean {
  if (text[start - 1] !== '=') return false;
  return PICTURE_LINK.test(lineBefore(text, start)) && !parametersAround(text, start).has('sv');
}
