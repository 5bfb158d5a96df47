/** Wires a backend to the model reviewer. This is the first module that a scan with nothing to review never loads. */

import { crop } from '../../domain/masked.js';
import { REVIEW_DEFAULTS } from '../../domain/review.js';
import { ANY_MODEL, MAX_TIMEOUT_MS, type ModelBackend } from '../../llm/backend.js';
import { NO_CACHE, openCache } from '../../llm/cache.js';
import { ModelClient } from '../../llm/client.js';
import { openDump } from '../../llm/dump.js';
import type { Endpoint } from '../../llm/endpoint.js';
import type { ReviewSetting } from '../reviewer.js';
import { BatchedModelClient } from './batched-client.js';
import { ModelReviewer } from './index.js';

const DEFAULT_MODELS = { claude: 'sonnet', openrouter: 'openai/gpt-oss-120b', openai: ANY_MODEL };
const MAX_NOTES_LENGTH = 8000;

async function loadBackend(endpoint: Endpoint): Promise<ModelBackend> {
  return endpoint.backend === 'claude'
    ? new (await import('../../llm/claude.js')).ClaudeBackend(endpoint.address)
    : new (await import('../../llm/openai.js')).OpenAiBackend(endpoint);
}

/** `isRequired` says that the user named this backend. */
export async function openAsker(
  endpoint: Endpoint,
  isRequired: boolean,
  { options, masker, onNotice }: ReviewSetting,
): Promise<{ asker: BatchedModelClient; model: string }> {
  const { model = DEFAULT_MODELS[endpoint.backend], cache = true, dumpPrompts } = options;
  const client = new ModelClient(await loadBackend(endpoint), {
    retries: options.retries ?? REVIEW_DEFAULTS.retries,
    timeoutMs: Math.min(1000 * (options.modelTimeout ?? REVIEW_DEFAULTS.modelTimeout), MAX_TIMEOUT_MS),
    concurrency: options.concurrency ?? REVIEW_DEFAULTS.concurrency,
    maxCalls: options.maxCalls ?? REVIEW_DEFAULTS.maxCalls,
    isRequired,
    onNotice,
    dump: dumpPrompts === undefined ? undefined : openDump(dumpPrompts),
  });
  const answers = cache ? openCache(onNotice) : NO_CACHE;
  return { asker: new BatchedModelClient(client, answers, endpoint.address, masker), model };
}

export async function openModelReviewer(
  endpoint: Endpoint,
  isRequired: boolean,
  setting: ReviewSetting,
): Promise<ModelReviewer> {
  const { options, spec, masker, notes, addUses, onNotice } = setting;
  const { asker, model } = await openAsker(endpoint, isRequired, setting);
  if (notes !== undefined && notes.length > MAX_NOTES_LENGTH)
    onNotice(`the model reads only the first ${MAX_NOTES_LENGTH} characters of the notes`);
  return new ModelReviewer({
    backend: endpoint.backend,
    model,
    cheapModel: options.cheapModel ?? model,
    spec,
    masker,
    notes: notes && crop(notes, MAX_NOTES_LENGTH),
    addUses,
    asker,
  });
}
