// The picture's pointers and keys, as far as they shape the land. Marks take no pointer events themselves, so the wheel
// and the other buttons work over them, and a finger gets the nearest.
import { isTyping } from '../gestures.js';
import type { Handle } from './handles.js';
import { apart, type Pixel } from './lens.js';
import { handleMarks, layerMarks, nearest } from './marks.js';
import type { Shaper } from './shaper.js';

/** In pixels: how near a mark must be, and how far a pointer may stray in a click. */
const MOUSE = { reach: 13, slack: 4 };
const FINGER = { reach: 24, slack: 10 };

interface Press {
  readonly id: number;
  readonly start: Pixel;
  readonly holdsHandle: boolean;
  /** Whether it has moved too far to be a click. */
  strayed: boolean;
}

type Precision = typeof MOUSE;

const precisionOf = ({ pointerType }: PointerEvent): Precision => (pointerType === 'touch' ? FINGER : MOUSE);
const pixelOf = ({ offsetX, offsetY }: MouseEvent): Pixel => [offsetX, offsetY];

function handleAt(shaper: Shaper, pixel: Pixel, { reach }: Precision): Handle | undefined {
  const { lens } = shaper;
  return lens && nearest(handleMarks(shaper, lens), pixel, reach)?.handle;
}

function layerAt(shaper: Shaper, pixel: Pixel, { reach }: Precision): number | undefined {
  const { lens } = shaper;
  return lens && nearest(layerMarks(shaper, lens), pixel, reach)?.index;
}

/** Says whether the click was put to any use. */
function click(shaper: Shaper, pixel: Pixel, precision: Precision): boolean {
  const { sketcher, lens, ground } = shaper;
  const { sketch } = sketcher;
  if (!sketch) {
    const index = layerAt(shaper, pixel, precision);
    if (index === undefined) shaper.selection.select(undefined);
    else shaper.selection.pick(index);
    return index !== undefined;
  }
  // A double click is a second click on the last point. A polygon is also closed at its first.
  const ends = [sketch.places.at(-1), sketch.tool.draws === 'polygon' ? sketch.places.at(0) : undefined];
  const marks = ends.map((place) => place && lens?.pixelOf(ground.pointAt(place)));
  if (marks.some((mark) => mark && apart(mark, pixel) < precision.reach / 1.5)) sketcher.finish();
  else sketcher.addPoint(pixel);
  return true;
}

function watchPresses(canvas: HTMLCanvasElement, shaper: Shaper): void {
  const { sketcher, dragger } = shaper;
  let press: Press | undefined;
  /** What the last two presses were used for. */
  let uses: (Handle | boolean)[] = [];
  const used = (use: Handle | boolean): void => void (uses = [...uses.slice(-1), use]);

  canvas.addEventListener('pointerdown', (event) => {
    if (press) {
      // A second finger moves the camera, unless the first holds a handle.
      if (press.holdsHandle) event.stopImmediatePropagation();
      else press.strayed = true;
      return;
    }
    if (event.button !== 0 || event.shiftKey) return;
    // Text that is being typed counts now, and not in the middle of the drag.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    const handle = handleAt(shaper, pixelOf(event), precisionOf(event));
    press = { id: event.pointerId, start: pixelOf(event), holdsHandle: handle !== undefined, strayed: false };
    if (!handle) return;
    event.stopImmediatePropagation();
    canvas.setPointerCapture(event.pointerId);
    dragger.grab(handle);
    used(handle);
  });

  canvas.addEventListener('pointermove', (event) => {
    const pixel = pixelOf(event);
    if (press?.id === event.pointerId) {
      press.strayed ||= apart(pixel, press.start) > precisionOf(event).slack;
      if (press.holdsHandle && press.strayed) dragger.dragBy([pixel[0] - press.start[0], pixel[1] - press.start[1]]);
    } else if (event.buttons === 0) {
      sketcher.aim(pixel);
      shaper.pointAt(handleAt(shaper, pixel, MOUSE)?.label ?? layerAt(shaper, pixel, MOUSE));
    }
  });

  canvas.addEventListener('pointerleave', () => {
    sketcher.aim(undefined);
    shaper.pointAt(undefined);
  });

  for (const type of ['pointerup', 'pointercancel'] as const) {
    canvas.addEventListener(type, (event) => {
      if (press?.id !== event.pointerId) return;
      const { holdsHandle, strayed } = press;
      press = undefined;
      if (holdsHandle) dragger.release();
      else used(type === 'pointerup' && !strayed && click(shaper, pixelOf(event), precisionOf(event)));
    });
  }

  canvas.addEventListener('dblclick', (event) => {
    if (uses.some(Boolean)) event.stopImmediatePropagation();
    const [first, second] = uses;
    if (
      typeof first === 'object' &&
      typeof second === 'object' &&
      first.label === second.label &&
      first.role === 'point'
    )
      shaper.changeLayer(second.removed?.());
  });
}

/** Says whether the key was put to any use. */
function pressKey(shaper: Shaper, event: KeyboardEvent): boolean {
  const { sketcher, dragger, lens, layer } = shaper;
  const { sketch } = sketcher;
  const { key, target } = event;
  if (!lens || isTyping(event)) return false;
  if (event.ctrlKey || event.metaKey) {
    if (key !== 'z' || !sketch?.places.length) return false;
    sketcher.dropLastPoint();
  } else if (key === 'Escape') shaper.cancel();
  else if (key === 'Enter' && sketch && !(target instanceof HTMLButtonElement)) {
    if (sketch.tool.draws === 'disc') sketcher.addPoint([lens.width / 2, lens.height / 2]);
    else sketcher.finish();
  } else if (key === 'Backspace' || key === 'Delete') {
    if (sketch) sketcher.dropLastPoint();
    else if (layer && target instanceof HTMLCanvasElement) dragger.erase();
    else return false;
  } else return false;
  return true;
}

function cursorFor({ sketcher, dragger, pointed }: Shaper): string {
  if (sketcher.sketch) return 'crosshair';
  if (dragger.dragging) return 'grabbing';
  return pointed === undefined ? '' : 'pointer';
}

/** Call it before the camera and the shortcuts listen, since it keeps from them what it uses. */
export function watchShaping(canvas: HTMLCanvasElement, shaper: Shaper): void {
  watchPresses(canvas, shaper);
  addEventListener('keydown', (event) => pressKey(shaper, event) && event.preventDefault());
  shaper.watch(() => (canvas.style.cursor = cursorFor(shaper)));
}
