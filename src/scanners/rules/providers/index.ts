import type { Rule } from '../rule.js';
import { aiRules } from './ai.js';
import { aiToolRules } from './ai-tools.js';
import { applicationRules } from './applications.js';
import { awsRules } from './aws.js';
import { azureRules } from './azure.js';
import { ciRules } from './ci.js';
import { cloudRules } from './cloud.js';
import { commerceRules } from './commerce.js';
import { databaseRules } from './databases.js';
import { googleRules } from './google.js';
import { hostingRules } from './hosting.js';
import { infrastructureRules } from './infrastructure.js';
import { jwtRules } from './jwt.js';
import { mailRules } from './mail.js';
import { messagingRules } from './messaging.js';
import { observabilityRules } from './observability.js';
import { paymentRules } from './payments.js';
import { registryRules } from './registries.js';
import { socialRules } from './social.js';
import { vcsRules } from './vcs.js';
import { walletRules } from './wallets.js';
import { webhookRules } from './webhooks.js';
import { workplaceRules } from './workplace.js';

/** By the heading under which docs/rules.md lists them. */
export const PROVIDER_CATEGORIES: Readonly<Record<string, readonly Rule[]>> = {
  AWS: awsRules,
  Azure: azureRules,
  Google: googleRules,
  'Other clouds': cloudRules,
  Hosting: hostingRules,
  'Infrastructure and secret stores': infrastructureRules,
  'Source hosting': vcsRules,
  'CI and code quality': ciRules,
  'Package registries': registryRules,
  'AI models': aiRules,
  'AI tools': aiToolRules,
  'Chat and telephony': messagingRules,
  Email: mailRules,
  Webhooks: webhookRules,
  Payments: paymentRules,
  Commerce: commerceRules,
  Databases: databaseRules,
  Observability: observabilityRules,
  'Workplace tools': workplaceRules,
  'Social networks and web APIs': socialRules,
  Wallets: walletRules,
  'Applications and second factors': applicationRules,
  'Standard tokens': jwtRules,
};

export const providerRules: readonly Rule[] = Object.values(PROVIDER_CATEGORIES).flat();
