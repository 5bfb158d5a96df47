/** Which of our builtin rules do the work of a rule of gitleaks. Both tools begin an id with the vendor's name. */
import { BUILTIN_RULES } from '../../scanners/rules/index.js';

export const GENERIC_RULE = 'generic-api-key';

/** Where the words of the two ids do not tell. A name may stand for all the ids that begin with it. */
const OTHER_NAMES: Readonly<Record<string, readonly string[]>> = {
  [GENERIC_RULE]: ['generic-assignment', 'generic-value-first'],
  'aws-access-token': ['aws-access-key-id', 'aws-paired-secret-key'],
  'gcp-api-key': ['google-api-key', 'google-gemini-key'],
  'github-pat': ['github-classic-token'],
  'github-oauth': ['github-classic-token'],
  'github-app-token': ['github-classic-token', 'github-app-jwt-token'],
  'github-refresh-token': ['github-classic-token', 'github-refresh-token'],
  'gitlab-pat': ['gitlab-access-token'],
  'hashicorp-tf-api-token': ['terraform-token'],
  'jwt-base64': ['jwt'],
  'curl-auth-header': ['basic-authorization', 'bearer-authorization'],
  'curl-auth-user': ['command-password'],
  'kubernetes-secret-yaml': ['kubernetes-secret'],
  'slack-bot-token': ['slack-token'],
  'slack-user-token': ['slack-token'],
  'stripe-access-token': ['stripe-key'],
  'openai-api-key': ['openai-project-key', 'openai-legacy-key'],
};
const VENDOR_NAMES: Readonly<Record<string, string>> = {
  '1password': 'onepassword',
  flyio: 'fly',
  sendinblue: 'brevo',
  sonar: 'sonarqube',
};
/** gitleaks has rules of their own for these vendors' tokens, so it never reports one as generic. */
const COVERED_VENDORS = /^(?:aws-access-key-id|github-|gitlab-|slack-|stripe-key|sendgrid-|npm-|pypi-|private-key|jwt)/;

const wordsOf = (id: string): string[] => id.toLowerCase().split(/[^a-z\d]+/);

/** The ids of the vendor's rules that share most words with `id`, and at least `minWords`. */
export function equivalentsOf(id: string, minWords = 1): string[] {
  const named = Object.hasOwn(OTHER_NAMES, id) ? OTHER_NAMES[id] : [id];
  const known = BUILTIN_RULES.filter((rule) => named?.includes(rule.id)).map((rule) => rule.id);
  if (known.length > 0) return known;
  const [first = '', ...words] = wordsOf(id);
  const vendor = Object.hasOwn(VENDOR_NAMES, first) ? VENDOR_NAMES[first] : first;
  const scored = BUILTIN_RULES.filter((rule) => rule.kind === 'provider' && wordsOf(rule.id)[0] === vendor).map(
    (rule) => [rule.id, 1 + words.filter((word) => wordsOf(rule.id).includes(word)).length] as const,
  );
  const best = Math.max(minWords, ...scored.map(([, score]) => score));
  return scored.filter(([, score]) => score === best).map(([ours]) => ours);
}

/** The id that a rule has once it is imported. */
export function importedId(id: string): string {
  const plain =
    id
      .replace(/[^\w-]+/g, '-')
      .replace(/^-|-$/g, '')
      .slice(0, 50) || 'rule';
  return BUILTIN_RULES.some((rule) => rule.id === plain) ? `gitleaks-${plain}` : plain;
}

/** Whether gitleaks could have reported, under its rule `id`, what we report under `ruleId`. */
export function mayBeReportedAs(id: string, { ruleId, isGeneric }: { ruleId: string; isGeneric: boolean }): boolean {
  if (isGeneric || ruleId === importedId(id) || ruleId.endsWith(`:${id}`)) return true;
  if (id === GENERIC_RULE) return !COVERED_VENDORS.test(ruleId);
  return equivalentsOf(id).some((ours) => wordsOf(ours)[0] === wordsOf(ruleId)[0]);
}
