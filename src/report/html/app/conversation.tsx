/** The lenses' votes and their debate, as a conversation between the roles that the spec names. */
import type { ComponentChildren, JSX } from 'preact';
import { groupBy } from '../../../domain/collections.js';
import type { PanelMember } from '../../../domain/report.js';
import type { Ballot, Move } from '../../../domain/review.js';
import { type Address, linkTo } from './address.js';
import type { ShownFinding } from './findings.js';
import { Badge } from './parts.js';
import { capitalised, VOTE_NAMES } from './words.js';

interface Props {
  readonly review: ShownFinding['review'];
  readonly panel: readonly PanelMember[];
  readonly address: Address;
}

const memberOf = ({ panel }: Props, lens: string): PanelMember | undefined => panel.find(({ id }) => id === lens);
const roleOf = (props: Props, lens: string): string => memberOf(props, lens)?.role || lens.replaceAll('_', ' ');

function Vote({ vote, severity }: Pick<Move, 'vote' | 'severity'>): JSX.Element | null {
  if (!vote) return null;
  return (
    <Badge word={vote}>
      {capitalised(VOTE_NAMES[vote])}
      {vote === 'CONFIRMED_SECRET' && severity && `, ${severity}`}
    </Badge>
  );
}

function Turn({ said, children, ...props }: Props & { said: Ballot | Move; children: ComponentChildren }): JSX.Element {
  const { lens, reason, evidence } = said;
  const role = roleOf(props, lens);
  const isOpening = !('round' in said);
  const member = memberOf(props, lens);
  // Evidence is a fact's id or a quote. A fact that the reason gives in full is not repeated.
  const cited = evidence
    .map((item) => props.review.facts.find(({ id }) => id === item)?.text ?? `“${item}”`)
    .filter((text) => !reason.toLowerCase().includes(text.toLowerCase()));
  return (
    <li class="turn">
      <span class="avatar" aria-hidden="true">
        {role.match(/(?<=^| )./gu)?.slice(0, 2)}
      </span>
      <div>
        <p>
          <b>{capitalised(role)}</b> {children}
        </p>
        {isOpening && member && (
          <small>
            {member.title}: {member.question}
          </small>
        )}
        <p class="bubble">
          {capitalised(reason)}
          {cited.length > 0 && <small>Evidence: {cited.join('; ')}</small>}
        </p>
      </div>
    </li>
  );
}

function doing({ kind, target = '', vote, severity }: Move, props: Props): ComponentChildren {
  const other = `the ${roleOf(props, target)}`;
  return {
    AGREE: `agrees with ${other}`,
    CHALLENGE: (
      <>
        challenges {other}
        {vote && ', and now votes'} <Vote vote={vote} severity={severity} />
      </>
    ),
    HOLD: 'keeps its vote',
    CONNECT: (
      <>
        connects it with <a href={linkTo({ ...props.address, finding: target })}>finding {target}</a>
      </>
    ),
    SURFACE: 'raises a point',
  }[kind];
}

export function Conversation(props: Props): JSX.Element {
  const { ballots, moves } = props.review;
  const isOffline = ballots.every(({ by }) => by === 'offline');
  return (
    <section class="conversation">
      <h3>Votes</h3>
      {isOffline && <p class="dim">Code answered for each role from the facts. No model was asked.</p>}
      <ol>
        {ballots.map((ballot) => (
          <Turn key={ballot.lens} said={ballot} {...props}>
            <Vote {...ballot} />{' '}
            <small>
              {ballot.confidence} confidence
              {ballot.abstained && ', not counted: it cites no evidence'}
              {!isOffline && ballot.by === 'offline' && ', answered by code'}
            </small>
          </Turn>
        ))}
      </ol>
      {Array.from(
        groupBy(moves, ({ round }) => String(round)),
        ([round, ofRound]) => (
          <div key={round}>
            <h3>Debate round {round}</h3>
            <ol>
              {ofRound.map((move, at) => (
                <Turn key={at} said={move} {...props}>
                  {doing(move, props)}
                </Turn>
              ))}
            </ol>
          </div>
        ),
      )}
    </section>
  );
}
