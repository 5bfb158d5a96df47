/** The library entry. Everything exported here is a promise to keep. */
export { ask } from './commands/ask.js';
export { describe } from './commands/describe.js';
export { improve } from './commands/improve/index.js';
export { scan } from './commands/scan.js';
export { type ErrorKind, SecretscanError } from './domain/errors.js';
export type { Fact } from './domain/facts.js';
export type { CheckResult, Finding, PriorResult, Report, Status, Verdict } from './domain/report.js';
export type { Backend, Ballot, Move, PolicyResult, Severity, Vote } from './domain/review.js';
export type { ScannerRun } from './domain/scanner-run.js';
export type { Coverage, Scope } from './domain/scope.js';
export type { Location } from './domain/secret.js';
export type { ScanOptions } from './pipeline/index.js';
