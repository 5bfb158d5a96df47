/** Decides how much review each secret gets: none from a model, two lenses, or the whole panel. */
import { reviewAdaptively, reviewInFull } from '../discourse/index.js';
import { type Debate, REVIEW_DEFAULTS } from '../domain/review.js';
import type { Secret } from '../domain/secret.js';
import type { Lens } from '../domain/spec.js';
import { OfflineReviewer } from '../lens/offline/index.js';
import { choosePanel } from '../lens/panel.js';
import type { Voter } from '../lens/reviewer.js';
import type { Inputs } from './inputs.js';

export interface Debates {
  /** By secret id. */
  readonly debates: ReadonlyMap<string, Debate>;
  /** The ids of the lenses that voted on any secret. */
  readonly lenses: readonly string[];
}

export async function holdDebates(
  secrets: readonly Secret[],
  { spec, options }: Pick<Inputs, 'spec' | 'options'>,
  voter: Voter,
): Promise<Debates> {
  const { maxRounds = REVIEW_DEFAULTS.maxRounds, lenses: pinned } = options;
  const first = spec.lenses.filter(({ always }) => always);
  const seated = new Set<Lens>();
  const panelFor = async (waiting: readonly Secret[], chooser: Voter): Promise<Lens[]> => {
    const panel = await choosePanel(spec, pinned, waiting, chooser);
    for (const lens of panel) seated.add(lens);
    return panel;
  };
  const inFull = async (waiting: readonly Secret[], by: Voter): Promise<Map<string, Debate>> => {
    const rules = { maxRounds, testsAgreement: !(by instanceof OfflineReviewer) };
    return waiting.length === 0 ? new Map() : reviewInFull(waiting, await panelFor(waiting, by), by, rules);
  };
  const adaptively = async (): Promise<Map<string, Debate>> => {
    // Code has proved what a hard gate is, so no call is spent on one.
    const [proven, rest] = [secrets.filter(({ hardGate }) => hardGate), secrets.filter(({ hardGate }) => !hardGate)];
    for (const lens of first) seated.add(lens);
    const debates = await reviewAdaptively(rest, first, (doubted) => panelFor(doubted, voter), voter, maxRounds);
    return new Map([...debates, ...(await inFull(proven, new OfflineReviewer()))]);
  };
  // The offline reviewer's lenses cost nothing, so all of them always sit.
  const isFull =
    options.review === 'full' || pinned !== undefined || first.length === 0 || voter instanceof OfflineReviewer;
  const debates = await (isFull ? inFull(secrets, voter) : adaptively());
  return { debates, lenses: spec.lenses.filter((lens) => seated.has(lens)).map(({ id }) => id) };
}
