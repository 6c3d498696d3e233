/** Movements are in CSS pixels. A zoom factor above 1 means nearer. */
export interface CameraControls {
  /** The main button, or one finger. */
  turn(x: number, y: number): void;
  /** Another button, a drag with Shift, or two fingers. */
  slide(x: number, y: number): void;
  /** The wheel, or a pinch. */
  zoom(factor: number): void;
  /** A double click, or a double tap. */
  doubleTap?(): void;
  /** Says whether the key was one of its own. */
  press(event: KeyboardEvent): boolean;
}

const STEEPEST = 1.55;
const PIXELS_PER_WHEEL_LINE = 30;

/** A key press moves as a drag of this many pixels does, or zooms by this factor. */
const [KEY_PIXELS, KEY_ZOOM] = [24, 1.2];

/** A pitch turned by some radians, and kept short of straight up or down. */
export function tilted(pitch: number, by: number): number {
  return Math.min(STEEPEST, Math.max(-STEEPEST, pitch + by));
}

/** Whether a key press belongs to a control of the page. */
export function isTyping({ target, defaultPrevented }: KeyboardEvent): boolean {
  return (
    defaultPrevented ||
    (target instanceof Element &&
      target.matches(':is(#panel, #messages, #instrument, #shaping) :not(button:not([role]))'))
  );
}

/** Makes the gesture that a key stands for, and says whether it stands for one. */
export function pressedAs(controls: CameraControls, { key, code }: KeyboardEvent): boolean {
  const keys: Partial<Record<string, () => void>> = {
    ArrowLeft: () => controls.turn(KEY_PIXELS, 0),
    ArrowRight: () => controls.turn(-KEY_PIXELS, 0),
    ArrowUp: () => controls.turn(0, KEY_PIXELS),
    ArrowDown: () => controls.turn(0, -KEY_PIXELS),
    KeyA: () => controls.slide(KEY_PIXELS, 0),
    KeyD: () => controls.slide(-KEY_PIXELS, 0),
    KeyW: () => controls.slide(0, KEY_PIXELS),
    KeyS: () => controls.slide(0, -KEY_PIXELS),
    '+': () => controls.zoom(KEY_ZOOM),
    '=': () => controls.zoom(KEY_ZOOM),
    '-': () => controls.zoom(1 / KEY_ZOOM),
  };
  const action = keys[key] ?? keys[code];
  action?.();
  return action !== undefined;
}

/** Sends keys to whichever controls are in use, until `signal` is aborted. */
export function watchKeys(controls: () => CameraControls, signal?: AbortSignal): void {
  const onKey = (event: KeyboardEvent): void => {
    if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    if (controls().press(event)) event.preventDefault();
  };
  addEventListener('keydown', onKey, { signal });
}

/** Sends mouse, pen and touch events to whichever controls are in use. */
export function watchPointers(surface: HTMLElement, controls: () => CameraControls): void {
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
      controls().slide(x / 2, y / 2);
      controls().zoom(apart(event, other) / apart(last, other));
    } else if (event.buttons === 1 && !event.shiftKey) controls().turn(x, y);
    else controls().slide(x, y);
  });
  for (const type of ['pointerup', 'pointercancel'] as const) {
    surface.addEventListener(type, (event) => pointers.delete(event.pointerId));
  }
  surface.addEventListener('dblclick', () => controls().doubleTap?.());
  surface.addEventListener('contextmenu', (event) => event.preventDefault());
  surface.addEventListener(
    'wheel',
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_WHEEL_LINE);
      // A trackpad's pinch comes as a wheel with Ctrl, in much smaller steps.
      controls().zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.0015)));
    },
    { passive: false },
  );
}
