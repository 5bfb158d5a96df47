import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { useAddress } from './address.js';
import { markedFindings } from './decisions.js';
import type { Contents } from './findings.js';
import { FindingsView } from './findings-view.js';
import { useKeptFocus } from './focus.js';
import { useMarks } from './marks.js';
import { Overview } from './overview.js';
import { viewOf } from './tabs.js';

export function App({ frame, findings }: Contents): JSX.Element | null {
  const address = useAddress();
  const store = useMarks(frame);
  const marked = useMemo(() => markedFindings(findings, store.marks), [findings, store.marks]);
  useKeptFocus();
  const view = viewOf(address);
  if (view === 'findings') return <FindingsView {...{ frame, findings, address, store, marked }} />;
  return view === 'overview' ? <Overview {...{ frame, findings, marks: store.marks }} /> : null;
}
