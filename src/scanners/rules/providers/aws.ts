import type { Rule } from '../rule.js';
import { alone, follower, provider, withUuid } from './provider.js';
import { BETTERLEAKS, CREDSWEEPER } from './sources.js';
import { decodeBase64, sampleIf } from './validators.js';

const AWS_REFERENCE = 'https://docs.aws.amazon.com/IAM/latest/UserGuide/reference_identifiers.html';
const AWS_REVOKE = 'https://console.aws.amazon.com/iam/home#/security_credentials';

/** AWS spells this word inside every key in its documentation. */
const checkAwsSample = sampleIf('EXAMPLE');

const checkBedrock: Rule['validate'] = (value) =>
  /-at-\d{12}:/.test(decodeBase64(value.slice(4))) ? ['structure-valid'] : [];

export const awsRules: readonly Rule[] = [
  provider({
    id: 'aws-access-key-id',
    title: 'AWS access key id',
    label: 'cloud-credential',
    anchors: ['AKIA', 'ASIA'],
    pattern: /A[KS]IA(?<body>[A-Z0-9]{16})/,
    validate: checkAwsSample,
    distinctive: true,
    partner: 'aws-secret-access-key',
    reference: AWS_REFERENCE,
    revokeUrl: AWS_REVOKE,
    examples: ['AKIA{base32:16}', 'id = "ASIA{base32:16}"'],
    nearMisses: ['AKIA{base32:15}', 'AKIA{base32:9}EXAMPLE', 'region = "ASIANMARKETSOVERVIEW"'],
  }),
  provider({
    id: 'aws-secret-access-key',
    title: 'AWS secret access key',
    label: 'cloud-credential',
    anchors: ['secret'],
    pattern:
      /secret(?:[_.-]?access[_.-]?key|(?<=aws[_.-]?secret)(?:[_.-]?key)?)[\\"'\]\s]{0,8}(?:=>|[:=,])?[\\"'\s]{0,8}(?<value>[a-z0-9/+]{40})(?![/+=_-])/i,
    validate: checkAwsSample,
    reference: AWS_REFERENCE,
    revokeUrl: AWS_REVOKE,
    examples: ['aws_secret_access_key = {base64:40}', '"SecretAccessKey": "{base64:40}"'],
    nearMisses: ['aws_secret_access_key = {base64:30}EXAMPLEKEY', 'secret = {base64:40}'],
  }),
  follower({
    id: 'aws-paired-secret-key',
    title: 'AWS secret access key after its id',
    label: 'cloud-credential',
    anchors: ['AKIA', 'ASIA'],
    after: /A[KS]IA[A-Z0-9]{16}/,
    value: /(?![\da-f]{40})[A-Za-z0-9+/]{40}/,
    validate: checkAwsSample,
    partner: 'aws-access-key-id',
    reference: AWS_REFERENCE,
    revokeUrl: AWS_REVOKE,
    examples: ['deploy,AKIA{base32:16},{base64:40}', 'new Credentials("AKIA{base32:16}", "{base64:40}")'],
    nearMisses: ['AKIA{base32:16} {hex:40}', 'deploy,AKIA{base32:16}'],
  }),
  provider({
    id: 'aws-bedrock-key',
    title: 'AWS Bedrock API key',
    label: 'cloud-credential',
    anchors: ['ABSK', 'bedrock-api-key-'],
    // After `ABSK` comes the base64 of any IAM user's name, the account and the secret.
    pattern:
      /(?:(?<![+/_-])ABSK(?=[A-Za-z0-9+/]{88,400}(?![\w+/-]))|bedrock-api-key-YmVkcm9jay5hbWF6b25hd3MuY29t)(?<body>[A-Za-z0-9+/]{80,4000})={0,2}/,
    validate: checkBedrock,
    reference: BETTERLEAKS,
    revokeUrl: 'https://console.aws.amazon.com/bedrock/home#/api-keys',
    examples: ['ABSKQmVkcm9ja0FQSUtleS{base64:109}=', 'ABSK{base64:111}='],
    nearMisses: ['ABSKQmVkcm9ja0FQSUtleS{base64:6}', 'ABSKQmVkcm9ja0FQSUtleS{x:109}='],
  }),
  provider({
    id: 'aws-appsync-key',
    title: 'AWS AppSync API key',
    label: 'cloud-credential',
    anchors: ['da2-'],
    pattern: alone(/da2-(?<body>[a-z0-9]{26})/),
    validate: () => ['public-by-design'],
    reference: CREDSWEEPER,
    revokeUrl: 'https://console.aws.amazon.com/appsync/home',
    examples: ['da2-{loweralnum:26}'],
    nearMisses: ['da2-{loweralnum:6}', 'da2-{x:26}'],
  }),
  provider({
    id: 'amazon-mws-token',
    title: 'Amazon MWS token',
    anchors: ['amzn.mws.'],
    pattern: withUuid(/amzn\.mws\./),
    distinctive: true,
    reference: CREDSWEEPER,
    examples: ['amzn.mws.{uuid}'],
    nearMisses: ['amzn.mws.00000000-0000-0000-0000-000000000000'],
  }),
];
