/** Where a finding lies, with a link to each line on its forge. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { joinMasked } from '../../../domain/masked.js';
import { isFile } from '../../../domain/paths.js';
import type { Location } from '../../../domain/secret.js';
import { locationUrl } from '../../audit/links.js';
import { describeLocation } from '../../wording.js';
import type { Frame } from '../page-data.js';
import type { ShownFinding, ShownLocation } from './findings.js';
import { Badge, dayOf } from './parts.js';
import { number } from './words.js';

const SHOWN_FIRST = 4;
const SHOWN_NEXT = 100;
const FORGE_NAMES = { github: 'GitHub', gitlab: 'GitLab', gitea: 'the forge' };

const asLocation = ({ file, line }: ShownLocation): Location => ({ ...file, line, column: 1 });

function ForgeLink({ location, frame }: { location: ShownLocation; frame: Frame }): JSX.Element | null {
  const { repository = '', path, commit = frame.head } = location.file;
  const web = frame.pages.find(([name]) => name === repository)?.[1];
  const fromTop = isFile(path) ? joinMasked([frame.prefix, path], '') : path;
  const href = locationUrl({ web }, { ...asLocation(location), path: fromTop, commit });
  if (!web || !href) return null;
  return (
    <a href={href} target="_blank" rel="noreferrer">
      View on {FORGE_NAMES[web.forge]} ↗
    </a>
  );
}

export function Locations({ finding, frame }: { finding: ShownFinding; frame: Frame }): JSX.Element {
  const { locations, locationCount } = finding;
  const [limit, setLimit] = useState(SHOWN_FIRST);
  const shown = locations.slice(0, limit);
  const rest = `${number(locationCount - shown.length)} more`;
  return (
    <ul class="locations" aria-label="Locations">
      {shown.map((location, at) => {
        const { repository, author, team, waived } = location.file;
        const who = [dayOf(location), author, team && `owned by ${team}`].filter(Boolean);
        return (
          <li key={at}>
            <span class="where">
              {repository && <span class="repository">{repository} </span>}
              <code>{describeLocation(asLocation(location))}</code>
            </span>{' '}
            {waived && <Badge word="Waived" />} <ForgeLink location={location} frame={frame} />
            {who.length > 0 && <small class="who">{who.join(', ')}</small>}
          </li>
        );
      })}
      {shown.length < locations.length ? (
        <li>
          <button type="button" onClick={() => setLimit(limit + SHOWN_NEXT)}>
            Show {rest}
          </button>
        </li>
      ) : (
        shown.length < locationCount && <li class="dim">And {rest} in the same files.</li>
      )}
    </ul>
  );
}
