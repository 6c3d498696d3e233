// Keeps the keyboard's place while the controls around it change.

const TAB_STOPS = 'button, select, input:not([tabindex="-1"])';

function isShown(element: HTMLElement): boolean {
  return element.isConnected && !element.closest('[hidden]');
}

/** Runs `redraw`. If that moves the focused control, it keeps the focus, and if it removes it, the next one gets it. */
export function keepingFocus(container: HTMLElement, redraw: () => void): void {
  const focused = document.activeElement;
  if (!(focused instanceof HTMLElement && container.contains(focused))) return redraw();
  const stops = Array.from(container.querySelectorAll<HTMLElement>(`${TAB_STOPS}, :focus`));
  const byKeyboard = focused.matches(':focus-visible');
  redraw();
  if (document.activeElement === focused) return;
  const at = stops.indexOf(focused);
  const heir = [...stops.slice(at), ...stops.slice(0, at).reverse()].find(isShown);
  heir?.focus({ preventScroll: true });
  if (byKeyboard) heir?.scrollIntoView({ block: 'nearest' });
}
