import type { JSX } from 'preact';
import type { PanelMember } from '../../../domain/report.js';
import { capitalised, HARD_GATE, SEVERITY_MEANINGS } from './words.js';

export function Terms({ terms }: { terms: readonly (readonly [string, string])[] }): JSX.Element {
  return (
    <dl class="terms">
      {terms.flatMap(([term, meaning]) => [<dt key={term}>{term}</dt>, <dd key={`${term}.`}>{meaning}</dd>])}
    </dl>
  );
}

export function Legend({ panel }: { panel: readonly PanelMember[] }): JSX.Element {
  return (
    <details class="card legend">
      <summary>What the words mean</summary>
      <h2>Severity</h2>
      <Terms terms={[['Hard gate', HARD_GATE], ...Object.entries(SEVERITY_MEANINGS)]} />
      <h2>Review</h2>
      <p>
        Each lens is a reviewer's role with one question. The lenses vote without sight of each other, and may then
        debate. Code computes the result from their votes and from the facts.
      </p>
      <Terms terms={panel.map(({ role, title, question }) => [capitalised(role), `${title}. ${question}`])} />
    </details>
  );
}
