/** What the page shows is in its address, after the `#`, so a link, a reload and the Back button all restore it. */
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { FacetId } from './facets.js';

export type Address = Readonly<Partial<Record<'view' | 'q' | 'sort' | 'group' | 'finding' | FacetId, string>>>;

const CHANGED = 'hashchange';

const parse = (hash: string): Address => Object.fromEntries(new URLSearchParams(hash.slice(1)));

export function linkTo(address: Address): string {
  const entries = Object.entries(address).filter(([, value]) => value);
  return `#${new URLSearchParams(entries).toString().replaceAll('%2C', ',').replaceAll('%2F', '/')}`;
}

/** Changes the given parts of the address. Small steps replace the entry in the history, so that Back skips them. */
export function go(change: Address, { replace = false } = {}): void {
  history[replace ? 'replaceState' : 'pushState'](null, '', linkTo({ ...parse(location.hash), ...change }));
  dispatchEvent(new Event(CHANGED));
}

export function useAddress(): Address {
  const [hash, setHash] = useState(location.hash);
  useLayoutEffect(() => {
    const update = (): void => setHash(location.hash);
    addEventListener(CHANGED, update);
    return () => removeEventListener(CHANGED, update);
  }, []);
  return useMemo(() => parse(hash), [hash]);
}
