const STEPS: Partial<Record<string, number>> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** For a group of buttons that is one stop for Tab: the arrow keys move the focus among them. */
export function rove(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
  const step = STEPS[event.key];
  if (!step) return;
  event.preventDefault();
  const buttons = Array.from(event.currentTarget.querySelectorAll('button'));
  buttons.at((buttons.findIndex((each) => each === event.target) + step) % buttons.length)?.focus();
}
