/** The ways to write a rule for a format that one provider issues. */
import { shapeOf } from '../../text/shape.js';
import type { Rule } from '../rule.js';

export type ProviderRule = Omit<Rule, 'kind' | 'label'> & Partial<Pick<Rule, 'label'>>;

export function provider(rule: ProviderRule): Rule {
  return { kind: 'provider', label: 'generic-secret', ...rule };
}

/** For a prefix so short that it turns up inside base64: no symbol of either alphabet may touch the token. */
export function alone({ source }: RegExp): RegExp {
  return new RegExp(`(?<![+/_-])${source}(?![+/_=-])`);
}

/** For a token whose anchor is in its middle. What precedes the marker is read once, and only after the marker fits. */
export function marked({ source: before }: RegExp, { source: marker }: RegExp, after = /(?:)/): RegExp {
  return new RegExp(`(?=${marker})(?<=(?=(?<value>${before}(?:${marker})${after.source}))${before}).`);
}

export const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/;

export const withUuid = (prefix: RegExp): RegExp => new RegExp(`${prefix.source}(?<body>${UUID.source})`);

/** Without a prefix, only its randomness tells a token from an identifier. What fails here is left to generic rules. */
function requireRandom(validate: Rule['validate']): Rule['validate'] {
  return (value) => (shapeOf(value) === 'random' ? (validate ? validate(value) : []) : undefined);
}

const capture = ({ source }: RegExp): string => String.raw`(?<value>${source})(?![\w+/=-]|\.\w)`;

/** Only these may stand between the vendor and the credential's noun, which keeps out `cache_key` and `public_key`. */
const QUALIFIER = 'api|access|auth|personal|private|secret|admin|client|app|account|server|prod|production|live';
const CREDENTIAL = new RegExp(`(?:(?:${QUALIFIER})[_. -]?){0,3}(?:key|token|secret)`);
const ASSIGNED = String.raw`[\\"'\] \t]{0,8}(?:=>|:=|[:=,>])?[\\"'\x60 \t]{1,8}|[\\"'\]]{0,3}[:=>]`;

interface NamedRule extends Omit<ProviderRule, 'pattern'> {
  /** What follows the vendor in the name. The default is any name of a key, token or secret. */
  readonly name?: RegExp;
  readonly value: RegExp;
}

/** For a format with no marker of its own: it counts only when assigned to a name that starts with an anchor. */
export function named({ name = CREDENTIAL, value, ...rule }: NamedRule): Rule {
  // `-D` is how Java's command line sets a property.
  const vendor = `(?<!(?!(?<=-)D)[a-z])(?:${rule.anchors.join('|')})`;
  const pattern = new RegExp(`${vendor}[_. -]{0,2}(?:${name.source})(?:${ASSIGNED})${capture(value)}`, 'i');
  return provider({ ...rule, pattern, validate: requireRandom(rule.validate) });
}

interface FollowerRule extends Omit<ProviderRule, 'pattern'> {
  /** The public half, which starts with an anchor. */
  readonly after: RegExp;
  readonly value: RegExp;
}

/** Next in a row or an argument list, or a little further on under a name that says that it is the secret. */
const GAP = String.raw`[\\"',:;|\s]{1,40}|[^\w][^]{0,120}?(?:[Ss]ecret|SECRET|[Tt]oken|TOKEN|_SK|\bsk)[A-Za-z_]{0,12}(?:${ASSIGNED})`;

/** For the secret half of a two-part credential, which is known only by the identifier before it. */
export function follower({ after, value, ...rule }: FollowerRule): Rule {
  const pattern = new RegExp(`(?<![A-Za-z0-9])${after.source}(?=(?:${GAP})${capture(value)})`);
  return provider({ ...rule, pattern, validate: requireRandom(rule.validate) });
}

/**
 * Both halves of a two-part credential, which the report counts once. The identifier opens nothing by itself, so it is
 * raised only together with its secret.
 */
export function pair(identifier: Pick<Rule, 'id' | 'title'>, secret: FollowerRule): Rule[] {
  const rule = follower(secret);
  const extract: Rule['extract'] = ({ 0: found, index, groups }) =>
    rule.validate?.(groups?.value ?? '') ? [{ start: index, end: index + found.length }] : [];
  const { validate: _, ...shared } = rule;
  return [rule, { ...shared, ...identifier, extract, reach: 'near', partner: rule.id }];
}
