/** The names that detect-secrets uses, so that its configurations and the dashboards built on it carry over. */
import { BUILTIN_RULES } from '../../scanners/rules/index.js';
import { BUILTIN_SECRET_TYPES, typeOfRule } from '../detect/secret-types.js';

interface Plugin {
  readonly className: string;
  readonly findingType: string;
  /** Our types that do its job. Empty where we have none. */
  readonly types: readonly string[];
}

const named = (pattern: RegExp): string[] => BUILTIN_SECRET_TYPES.filter((type) => pattern.test(type));
const GENERIC = BUILTIN_RULES.filter(({ kind }) => kind === 'generic').map(typeOfRule);
const PRIVATE_KEYS = BUILTIN_RULES.filter(({ kind }) => kind === 'private-key').map(typeOfRule);

/** A type that several plugins select is reported under the first one's name. */
const TABLE: readonly (readonly [string, string, string[]])[] = [
  ['ArtifactoryDetector', 'Artifactory Credentials', named(/^(?:artifactory|jfrog)_/)],
  ['AWSKeyDetector', 'AWS Access Key', named(/^aws_(?:access_key_id|secret_access_key|paired_secret_key)$/)],
  ['AzureStorageKeyDetector', 'Azure Storage Account access key', named(/^azure_(?:storage|account)_key$/)],
  ['BasicAuthDetector', 'Basic Auth Credentials', named(/^url_credentials$|^basic_auth/)],
  ['DiscordBotTokenDetector', 'Discord Bot Token', named(/^discord_bot/)],
  ['GitHubTokenDetector', 'GitHub Token', named(/^github_/)],
  ['GitLabTokenDetector', 'GitLab Token', named(/^gitlab_/)],
  ['IbmCloudIamDetector', 'IBM Cloud IAM Key', named(/^ibm_cloud_/)],
  ['IPPublicDetector', 'Public IP (ipv4)', []],
  ['JwtTokenDetector', 'JSON Web Token', named(/^jwt$/)],
  ['MailchimpDetector', 'Mailchimp Access Key', named(/^mailchimp_/)],
  ['NpmDetector', 'NPM tokens', named(/^npm_/)],
  ['OpenAIDetector', 'OpenAI Token', named(/^openai_/)],
  ['PrivateKeyDetector', 'Private Key', PRIVATE_KEYS],
  ['PypiTokenDetector', 'PyPI Token', named(/^pypi_/)],
  ['SendGridDetector', 'SendGrid API Key', named(/^sendgrid_/)],
  ['SlackDetector', 'Slack Token', named(/^slack_/)],
  ['SquareOAuthDetector', 'Square OAuth Secret', named(/^square_/)],
  ['StripeDetector', 'Stripe Access Key', named(/^stripe_/)],
  ['TelegramBotTokenDetector', 'Telegram Bot Token', named(/^telegram_/)],
  ['TwilioKeyDetector', 'Twilio API Key', named(/^twilio_/)],
  ['KeywordDetector', 'Secret Keyword', GENERIC.filter((type) => type !== 'url_credentials')],
  // Randomness alone is no finding here: it would stop every commit id. These select the scored generic rules.
  ['Base64HighEntropyString', 'Base64 High Entropy String', GENERIC],
  ['HexHighEntropyString', 'Hex High Entropy String', GENERIC],
  // These have no format of their own, and are known by the name or the URL that holds them.
  ['CloudantDetector', 'Cloudant Credentials', GENERIC],
  ['IbmCosHmacDetector', 'IBM COS HMAC Credentials', GENERIC],
  ['SoftlayerDetector', 'SoftLayer Credentials', GENERIC],
];

export const PLUGINS: readonly Plugin[] = TABLE.map(([className, findingType, types]) => ({
  className,
  findingType,
  types,
}));

const FINDING_TYPES = new Map(
  PLUGINS.toReversed().flatMap(({ findingType, types }) => types.map((type) => [type, findingType] as const)),
);

/** The detect-secrets name of one of our types, where it has one. */
export const findingTypeOf = (type: string): string => FINDING_TYPES.get(type) ?? type;
