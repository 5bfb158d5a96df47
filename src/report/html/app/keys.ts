/** The keys of the list of findings. */
import { useLayoutEffect } from 'preact/hooks';
import { go } from './address.js';
import { focusFinding, isShown, openStop, stopAt, stops } from './focus.js';

export const KEY_HELP = [
  ['j', 'Go to the next finding'],
  ['k', 'Go to the previous finding'],
  ['Enter', 'Open it'],
  ['Esc', 'Close it, or clear the selection'],
  ['x', 'Select it'],
  ['a', 'Select all that match'],
  ['h', 'Mark as harmless'],
  ['r', 'Mark as rotated'],
  ['u', 'Remove the mark'],
  ['e', 'Export the marks'],
  ['/', 'Search'],
  ['?', 'Show these keys'],
] as const;

export type Key = Exclude<(typeof KEY_HELP)[number][0], 'Enter' | 'Esc'> | 'Escape';

/** While a finding is open, it follows the keyboard. */
export function step(by: 1 | -1): void {
  const all = stops();
  const from = stopAt(document.activeElement) ?? openStop();
  const next = all[from ? all.indexOf(from) + by : 0];
  if (!next) return;
  const { stop } = next.dataset;
  if (stop === 'more') {
    next.click();
    return;
  }
  if (next instanceof HTMLAnchorElement && document.querySelector('.finding')) go({ finding: stop }, { replace: true });
  if (isShown(next)) next.focus();
  else focusFinding();
}

export function useKeys(actions: Readonly<Record<Key, () => unknown>>): void {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const target = event.target as Element;
      if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector('dialog[open]')) return;
      if (target.matches('select, input:not([type=checkbox])')) return;
      const arrow = stopAt(target) && { ArrowDown: 'j', ArrowUp: 'k' }[event.key];
      const action = actions[(arrow ?? event.key) as Key];
      if (!action) return;
      event.preventDefault();
      action();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });
}
