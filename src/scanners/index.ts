/** From a scope to masked secrets, in two steps. Raw values exist only in this folder. */
export { collectCandidates, type ScanRequest } from './collect/index.js';
export { type MaskedScan, maskCandidates } from './mask/index.js';
export type { FoundSecret } from './mask/secrets.js';
