/** Where the keyboard is. A stop is something in the list that `j` and `k` move to. */
import { useLayoutEffect } from 'preact/hooks';

export const isShown = (element: Element | null | undefined): element is HTMLElement =>
  Boolean(element?.getClientRects().length);

export const stops = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>('[data-stop]')];

/** The stop in the row that holds an element. */
export const stopAt = (element: Element | null): HTMLElement | undefined =>
  element?.closest('.line')?.querySelector<HTMLElement>('[data-stop]') ?? undefined;

export const openStop = (): HTMLElement | undefined => stops().find((stop) => stop.ariaCurrent === 'true');

export const focusFinding = (): void => document.getElementById('finding-title')?.focus();

let last: { readonly element: Element; readonly stop: number } | undefined;

addEventListener('focusin', ({ target }) => {
  const element = target as Element;
  if (element.closest('dialog')) return;
  last = { element, stop: stops().indexOf((stopAt(element) ?? openStop()) as HTMLElement) };
});

/** If what had the focus is gone or hidden, whatever has taken its place gets it. */
function keepFocus(): void {
  if (!last || isShown(last.element) || document.querySelector('dialog[open]')) return;
  const all = stops();
  const heirs = [
    last.element.closest('.finding') && document.getElementById('finding-title'),
    all[Math.min(last.stop, all.length - 1)],
    document.querySelector('main'),
  ];
  const heir = heirs.find(isShown);
  heir?.focus({ preventScroll: heir.tagName === 'MAIN' });
}

export const useKeptFocus = (): void => useLayoutEffect(() => queueMicrotask(keepFocus));
