/** What `build.ts` writes and `score.ts` reads. It holds only what a model would be sent, and the right answers. */
import type { SecretUnderReview } from '../../src/lens/evidence.js';

export interface LabelledCard {
  readonly secret: SecretUnderReview;
  /** Whether it should stop or worry the developer. */
  readonly isReal: boolean;
  /** `owner+name/path:line`, to show beside a mistake. */
  readonly place: string;
}
