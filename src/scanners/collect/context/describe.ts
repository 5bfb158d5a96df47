/** What code can say of a piece of text without repeating it. Every word that comes out is from a list in this file. */
import type { TokenKind } from '../../text/syntax/index.js';
import { type ContextPart, hidden, shown } from './parts.js';

/** Shown when it is a whole value. Words that people also use as passwords, such as `admin`, are left out. */
const TELLING_VALUE =
  /^(?:true|false|null|none|nil|yes|no|on|off|localhost|production|prod|staging|development|dev|test|example|login|bearer|basic)$/i;
const TELLING_PHRASES = [
  ...['example', 'sample', 'test', 'fake', 'dummy', 'placeholder', 'development', 'local', 'staging', 'production'],
  ...['public', 'revoked', 'expired', 'default', 'todo', 'change this', 'do not use', 'do not commit'],
];
const TELLING_PHRASE = new RegExp(String.raw`\b(?:${TELLING_PHRASES.join('|')})\b`, 'gi');
const MAX_PHRASES = 3;

const SCHEME =
  /^(?:jdbc:)?(?:https?|wss?|s?ftp|ssh|git|smtps?|imaps?|ldaps?|postgres(?:ql)?|mysql|mariadb|mssql|sqlserver|mongodb(?:\+srv)?|rediss?|amqps?|mqtts?|nats):\/\//;
const HOST = /^(?:[^\s/]*@)?(?:tcp\()?([\w.-]+|\[[\da-f:]+\])(\S*)$/i;
const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1\]|host\.docker\.internal)$/i;
const EXAMPLE = /(?:^|\.)example(?:\.\w+)?$|\.(?:test|invalid|localhost)$/i;
/** Outside an address, only such an ending tells a host from any other dotted name. */
const BARE_HOST = /^(?:[\w.-]+\.(?:com|net|org|io|dev|app|cloud|internal|local|corp)|\d+(?:\.\d+){3})(?::\d+)?$/i;
const CLASSES: readonly (readonly [RegExp, string])[] = [
  [/^[-+]?\d[\d_.,]*$/, '<number>'],
  [/^(?:\$\w+|[$#]?\{\{?[^{}]+\}\}?|\$\([^()]+\)|%\w+%|<%.*%>)$/, '<reference>'],
  [/^[\w.+-]+@[\w-]+\.[\w.-]+$/, '<email address>'],
  [/^(?:~|\.{1,2})?\/[\w./-]+$/, '<path>'],
];

/** `address` starts with a host, or with the user before it. */
export function describeHost(address: string): ContextPart | undefined {
  const [, host, rest] = HOST.exec(address) ?? [];
  if (host === undefined) return undefined;
  const place = LOOPBACK.test(host)
    ? 'loopback '
    : EXAMPLE.test(host)
      ? 'example '
      : host.includes('.')
        ? 'remote '
        : '';
  return hidden(`<${place}host>${rest ? '…' : ''}`);
}

function countWords(text: string): string {
  const { length } = text.split(/[ \t]+/);
  return length > 1 ? `${length} words` : 'value';
}

function describeProse(label: string, text: string): ContextPart {
  const phrases = [...new Set(text.match(TELLING_PHRASE)?.map((phrase) => phrase.toLowerCase()))].slice(0, MAX_PHRASES);
  return hidden(phrases.length > 0 ? `<${label}: ${phrases.join(', ')}>` : `<${label}>`);
}

/** `text` lies on one line, and has no blank at either end. `isWhole` says that it is not a piece of a longer value. */
export function describe(kind: TokenKind, text: string, isWhole: boolean): ContextPart[] {
  if (!isWhole && !/[^ -/:-@[-`{-~]/.test(text)) return [hidden('…')];
  if (kind === 'comment') return [describeProse('comment', text)];
  if (isWhole && TELLING_VALUE.test(text)) return [shown(text)];
  const scheme = SCHEME.exec(text)?.[0];
  if (scheme) {
    const rest = text.slice(scheme.length);
    const user = rest.endsWith(':') ? hidden(rest === ':' ? ':' : '<user>:') : undefined;
    return [hidden(scheme), user ?? describeHost(rest) ?? hidden(rest && '<value>')];
  }
  const host = BARE_HOST.test(text) ? describeHost(text) : undefined;
  const label = CLASSES.find(([pattern]) => pattern.test(text))?.[1];
  if (host || label) return [host ?? hidden(label as string)];
  return [kind === 'text' ? describeProse(countWords(text), text) : hidden(`<${countWords(text)}>`)];
}
