import type { JSX } from 'preact';
import { useAddress } from './address.js';
import type { Contents } from './findings.js';
import { FindingsView } from './findings-view.js';
import { useKeptFocus } from './focus.js';
import { useMarks } from './marks.js';
import { Overview } from './overview.js';
import { viewOf } from './tabs.js';

export function App(contents: Contents): JSX.Element | null {
  const address = useAddress();
  const store = useMarks(contents);
  useKeptFocus();
  const view = viewOf(address);
  if (view === 'findings') return <FindingsView {...contents} address={address} store={store} />;
  return view === 'overview' ? <Overview {...contents} marks={store.marks} /> : null;
}
