/** The tabs. The application draws two of the views; the others are in the document already, and are only hidden. */
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { type Address, linkTo, useAddress } from './address.js';

const PARTS = [...document.querySelectorAll<HTMLElement>('[data-view]')];
const TITLES = new Map([
  ['overview', 'Overview'],
  ['findings', 'Findings'],
  ...PARTS.flatMap(({ dataset: { view = '', title } }) => (title ? [[view, title] as const] : [])),
]);

export function viewOf({ view = '', finding }: Address): string {
  if (TITLES.has(view)) return view;
  return finding ? 'findings' : 'overview';
}

export function Tabs(): JSX.Element {
  const address = useAddress();
  const current = viewOf(address);
  useLayoutEffect(() => {
    for (const part of PARTS) part.hidden = part.dataset.view !== current;
    document.body.dataset.shows = current;
    scrollTo(0, 0);
  }, [current]);
  return (
    <nav class="tabs" aria-label="Views">
      {Array.from(TITLES, ([view, title]) => (
        <a key={view} href={linkTo({ ...address, view, finding: '' })} aria-current={view === current && 'page'}>
          {title}
        </a>
      ))}
    </nav>
  );
}
