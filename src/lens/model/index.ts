/** The reviewer whose lenses are a model's personas. Whatever the model leaves unanswered, the offline reviewer answers. */
import { crop, type Masked, masked } from '../../domain/masked.js';
import type { Backend, Ballot, Move, PolicyResult, ReviewerSummary } from '../../domain/review.js';
import type { Secret } from '../../domain/secret.js';
import type { Lens } from '../../domain/spec.js';
import { BUDGET_SPENT } from '../../llm/client.js';
import type { SecretUnderReview } from '../evidence.js';
import { OfflineReviewer, offlineBallot } from '../offline/index.js';
import type { Answer, BatchCost, Dispute, Inquiry, Look, Reviewer, Rotation, Turn } from '../reviewer.js';
import { answerQuestion, QUESTION } from './answers.js';
import { ballotOf, ballotQuestion } from './ballots.js';
import type { BatchedModelClient } from './batched-client.js';
import { affordableSecrets } from './budget.js';
import { moveOf, moveQuestion } from './moves.js';
import type { Briefing } from './persona.js';
import { policyQuestion } from './policies.js';
import { rotationQuestion } from './rotations.js';
import { PANEL, selectionQuestion } from './selection.js';

export interface ModelSetting extends Briefing {
  readonly backend: Backend;
  readonly model: string;
  readonly cheapModel: string;
  readonly asker: BatchedModelClient;
  /** Adds what only a model can read to the secrets that it is about to see. */
  readonly addUses: (secrets: readonly Secret[]) => Promise<SecretUnderReview[]>;
}

const MAX_FAILURES = 5;
const MAX_FAILURE_LENGTH = 300;

export class ModelReviewer implements Reviewer {
  readonly #setting: ModelSetting;
  readonly #offline = new OfflineReviewer();
  readonly #admitted = new Set<string>();
  readonly #leftToOffline = new Set<string>();

  constructor(setting: ModelSetting) {
    this.#setting = setting;
  }

  async selectLenses(optional: readonly Lens[], secrets: readonly Secret[]): Promise<readonly Lens[]> {
    const { asker, cheapModel } = this.#setting;
    const answer = (await asker.ask(selectionQuestion(optional, secrets, this.#setting), cheapModel)).get(PANEL);
    if (!answer) return this.#offline.selectLenses(optional, secrets);
    return answer.lenses.flatMap((pick) => optional.filter(({ id }) => id === pick));
  }

  async takeAffordable(waiting: readonly Secret[], cost: BatchCost): Promise<readonly SecretUnderReview[]> {
    const { asker, addUses } = this.#setting;
    const amount = affordableSecrets(asker.client.budget, cost, this.#admitted.size === 0);
    const admitted = waiting.slice(0, amount);
    for (const { id } of admitted) this.#admitted.add(id);
    if (amount > 0) return addUses(admitted);
    asker.failures.add(BUDGET_SPENT);
    return waiting;
  }

  async vote(
    panel: readonly Lens[],
    secrets: readonly SecretUnderReview[],
    look: Look,
  ): Promise<ReadonlyMap<string, readonly Ballot[]>> {
    const { asker, model } = this.#setting;
    const admitted = secrets.filter(({ id }) => this.#admitted.has(id));
    const asked = await Promise.all(
      panel.map(
        async (lens) => [lens, await asker.ask(ballotQuestion(lens, admitted, this.#setting, look), model)] as const,
      ),
    );
    const ballotsOn = (secret: Secret): Ballot[] =>
      asked.map(([lens, answers]) => {
        const answer = answers.get(secret.id);
        if (!answer) this.#leftToOffline.add(secret.id);
        return answer ? ballotOf(lens, answer) : offlineBallot(lens, secret);
      });
    return new Map(secrets.map((secret) => [secret.id, ballotsOn(secret)]));
  }

  async debate(lens: Lens, disputes: readonly Dispute[], turn: Turn): Promise<ReadonlyMap<string, readonly Move[]>> {
    const { asker, model } = this.#setting;
    const voted = disputes.filter(({ ballots }) => ballots.some((it) => it.lens === lens.id && it.by === 'model'));
    const answers = await asker.ask(moveQuestion(lens, voted, turn, this.#setting), model);
    const left = disputes.filter(({ secret }) => this.#isLeft(secret.id, answers));
    const moves = [...answers].map(([id, answer]) => [id, [moveOf(lens, turn, answer)]] as const);
    return new Map<string, readonly Move[]>([...moves, ...(await this.#offline.debate(lens, left, turn))]);
  }

  async checkPolicies(policies: readonly Masked[], confirmed: readonly Secret[]): Promise<readonly PolicyResult[]> {
    const { asker, cheapModel } = this.#setting;
    const results = await this.#offline.checkPolicies(policies, confirmed);
    if (confirmed.length === 0) return results;
    const keyOf = (index: number): string => `policy${index + 1}`;
    const open = results.flatMap((it, index) => (it.status === 'N/A' ? [[keyOf(index), it.policy] as const] : []));
    const answers = await asker.ask(policyQuestion(new Map(open), confirmed, this.#setting), cheapModel);
    return results.map((result, index) => {
      const { reason = result.reason, violatedBy: findings = [] } = answers.get(keyOf(index)) ?? {};
      return findings.length > 0 ? { ...result, status: 'VIOLATED', reason, findings } : result;
    });
  }

  async findRotations(notes: Masked, earlier: readonly Secret[]): Promise<readonly Rotation[]> {
    const { asker, cheapModel, notes: bounded = notes } = this.#setting;
    const answers = await asker.ask(rotationQuestion(bounded, earlier, this.#setting), cheapModel);
    return [...answers].flatMap(([id, { rotated, quote }]) => (rotated ? [{ id, quote }] : []));
  }

  async answer(inquiry: Inquiry): Promise<Answer | undefined> {
    const { asker, model } = this.#setting;
    const given = (await asker.ask(answerQuestion(inquiry, this.#setting), model)).get(QUESTION);
    return given?.answer ? { text: given.answer, findings: given.findings } : undefined;
  }

  summary(): ReviewerSummary {
    const { backend, model, cheapModel, asker, masker } = this.#setting;
    if (asker.client.cannotStart !== undefined && asker.cacheHits === 0) return this.#offline.summary();
    const causes = new Set([...asker.failures].map((cause) => crop(masker.text(cause), MAX_FAILURE_LENGTH)));
    return {
      backend,
      model: masker.maskName(asker.client.nameOf(model)),
      cheapModel: cheapModel === model ? undefined : masker.maskName(cheapModel),
      ...asker.client.spent,
      cacheHits: asker.cacheHits,
      leftToOffline: [...this.#leftToOffline].sort(),
      failures: [...causes]
        .sort()
        .slice(0, MAX_FAILURES)
        .map((cause) => masked`Part of the model review is missing: ${cause}.`),
    };
  }

  #isLeft(id: string, answers: ReadonlyMap<string, unknown>): boolean {
    if (!answers.has(id)) this.#leftToOffline.add(id);
    return !answers.has(id);
  }
}
