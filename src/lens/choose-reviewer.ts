/** Picks who reviews. No backend is loaded, and no `claude` started, until there is something to ask. */
import type { Masked } from '../domain/masked.js';
import type { Backend, ReviewerSummary } from '../domain/review.js';
import type { Secret } from '../domain/secret.js';
import { type Endpoint, findClaude, requestedEndpoint } from '../llm/endpoint.js';
import { OfflineReviewer } from './offline/index.js';
import type { Answer, Inquiry, Reviewer, ReviewSetting, Rotation } from './reviewer.js';

async function defaultEndpoint({ options, onNotice }: ReviewSetting): Promise<Endpoint | undefined> {
  const endpoint = findClaude(options.claudeBin);
  if (!endpoint) {
    // With no claude at all, the report's own line that no model was used says enough.
    if (options.claudeBin !== undefined) onNotice(`reviewing offline, since ${options.claudeBin} is not a program`);
    return undefined;
  }
  const cause = await (await import('../llm/claude.js')).whyUnusable(endpoint.address);
  if (cause !== undefined) onNotice(`reviewing offline, since ${cause}`);
  else onNotice('reviewing with claude, which gets masked excerpts; --backend offline sends nothing');
  return cause === undefined ? endpoint : undefined;
}

async function connect(requested: Endpoint | undefined, setting: ReviewSetting): Promise<Reviewer> {
  const endpoint = requested ?? (await defaultEndpoint(setting));
  if (!endpoint) return new OfflineReviewer();
  return (await import('./model/open.js')).openModelReviewer(endpoint, requested !== undefined, setting);
}

/** Stands by when there is nothing to vote on, and connects only if it is asked to read or write prose. */
class IdleReviewer extends OfflineReviewer {
  readonly #backend: Backend;
  readonly #connect: () => Promise<Reviewer>;
  #connected: Reviewer | undefined;

  constructor(backend: Backend, connectNow: () => Promise<Reviewer>) {
    super();
    this.#backend = backend;
    this.#connect = async () => (this.#connected ??= await connectNow());
  }

  async findRotations(notes: Masked, earlier: readonly Secret[]): Promise<readonly Rotation[]> {
    return earlier.length === 0 ? [] : ((await this.#connect()).findRotations?.(notes, earlier) ?? []);
  }

  async answer(inquiry: Inquiry): Promise<Answer | undefined> {
    return (await this.#connect()).answer?.(inquiry);
  }

  override summary(): ReviewerSummary {
    return this.#connected?.summary() ?? { backend: this.#backend, calls: 0 };
  }
}

export async function chooseReviewer(setting: ReviewSetting, hasWork: boolean): Promise<Reviewer> {
  if (setting.options.backend === 'offline') return new OfflineReviewer();
  // A missing key is reported by the first run, not by the first run that finds something.
  const requested = requestedEndpoint(setting.options);
  if (!hasWork && !requested && !findClaude(setting.options.claudeBin)) return new OfflineReviewer();
  const connectNow = (): Promise<Reviewer> => connect(requested, setting);
  return hasWork ? connectNow() : new IdleReviewer(requested?.backend ?? 'offline', connectNow);
}
