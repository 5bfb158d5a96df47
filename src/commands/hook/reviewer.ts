/** Says who would review a scan here, and what would leave the machine. It starts no model and needs no key. */
import { loadRepositoryConfig } from '../../config/repository-config.js';
import type { ReviewOptions } from '../../domain/review.js';
import { findClaude } from '../../llm/endpoint.js';
import { chooseBackend } from '../../pipeline/choose-backend.js';
import { openTarget } from '../../system/git/target.js';

const OFFLINE = 'Reviewed offline: nothing leaves this machine.';
const WHAT_IS_SENT = 'paths, names and masked lines around each candidate, never a value';
const WAY_OUT = 'To send nothing, set SECRETSCAN_BACKEND=offline, or models = false in .secretscan.toml.';

/** `options` are the flags that the hook was installed with. */
export async function describeReviewer(path: string, options: ReviewOptions): Promise<string> {
  const target = await openTarget(path);
  const { backend, refusal } = await chooseBackend(target, await loadRepositoryConfig(target, { strict: true }), {
    ...options,
    strict: true,
  });
  const { baseUrl, claudeBin } = options;
  if (refusal) return `Reviewed offline, since ${refusal}: nothing leaves this machine.`;
  if (backend === 'offline') return OFFLINE;
  if (backend === 'claude') return `Reviewed by Claude Code, which is sent ${WHAT_IS_SENT}.`;
  if (backend !== undefined || baseUrl !== undefined) {
    const host = URL.canParse(baseUrl ?? '') ? new URL(baseUrl ?? '').host : undefined;
    const server = host ?? (backend === 'openrouter' ? 'openrouter.ai' : '--base-url');
    return `Reviewed by the model at ${server}, which is sent ${WHAT_IS_SENT}.`;
  }
  return findClaude(claudeBin)
    ? `Reviewed by Claude Code while it is logged in, which is sent ${WHAT_IS_SENT}. ${WAY_OUT}`
    : `${OFFLINE} If Claude Code is installed later, it will be sent ${WHAT_IS_SENT}. ${WAY_OUT}`;
}
