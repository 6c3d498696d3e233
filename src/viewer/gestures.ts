/** Movements are in CSS pixels. A zoom factor above 1 means nearer. */
export interface Gestures {
  /** The main button, or one finger. */
  turn(x: number, y: number): void;
  /** Another button, a drag with Shift, or two fingers. */
  slide(x: number, y: number): void;
  /** The wheel, or a pinch. */
  zoom(factor: number): void;
}

const PIXELS_PER_WHEEL_LINE = 30;

/** Whether a key press belongs to a control of the page. */
export function isTyping({ target }: KeyboardEvent): boolean {
  return target instanceof Element && target.matches('#panel *:not(button)');
}

/** Turns mouse, pen and touch events into gestures. */
export function watchGestures(surface: HTMLElement, gestures: Gestures): void {
  const pointers = new Map<number, PointerEvent>();
  const apart = (a: PointerEvent, b: PointerEvent): number =>
    Math.max(1, Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY));

  surface.addEventListener('pointerdown', (event) => {
    surface.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
  });
  surface.addEventListener('pointermove', (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    pointers.set(event.pointerId, event);
    const [x, y] = [event.clientX - last.clientX, event.clientY - last.clientY];
    const other = [...pointers.values()].find((each) => each !== event);
    if (other) {
      gestures.slide(x / 2, y / 2);
      gestures.zoom(apart(event, other) / apart(last, other));
    } else if (event.buttons === 1 && !event.shiftKey) gestures.turn(x, y);
    else gestures.slide(x, y);
  });
  for (const type of ['pointerup', 'pointercancel'] as const) {
    surface.addEventListener(type, (event) => pointers.delete(event.pointerId));
  }
  surface.addEventListener('contextmenu', (event) => event.preventDefault());
  surface.addEventListener(
    'wheel',
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_WHEEL_LINE);
      // A trackpad's pinch comes as a wheel with Ctrl, in much smaller steps.
      gestures.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.0015)));
    },
    { passive: false },
  );
}
