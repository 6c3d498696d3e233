import type { Line } from '../../cpu/section.js';
import type { Field } from '../../field/field.js';
import { formatFigure } from '../../format.js';
import { drawFlatMap, type MapKey, type MapStyle } from '../flat-map.js';
import { element } from '../page.js';

/** A place on the map, in shares of its width and of its height, from the north-west corner. */
export type Spot = readonly [across: number, down: number];

/** An arrow key moves by this share of the map. */
const KEY_STEP = 1 / 32;
const ARROWS: Partial<Record<string, Spot>> = {
  ArrowLeft: [-KEY_STEP, 0],
  ArrowRight: [KEY_STEP, 0],
  ArrowUp: [0, -KEY_STEP],
  ArrowDown: [0, KEY_STEP],
};

/** A shorter drag, in pixels, is a click, and leaves the line as it was. */
const SHORTEST_DRAG = 3;

/** The scale bar takes at most this share of the map's width. */
const LONGEST_BAR = 0.45;

function onMap(across: number, down: number): Spot {
  return [Math.min(1, Math.max(0, across)), Math.min(1, Math.max(0, down))];
}

/** The largest of 1, 2 and 5 times a power of ten that is no more than `most`. */
function roundLength(most: number): number {
  const power = 10 ** Math.floor(Math.log10(most));
  return power * ([5, 2].find((factor) => factor * power <= most) ?? 1);
}

/** Puts a point of an SVG shape, whose coordinates have these attribute names, at a spot. */
function moveTo(id: string, names: readonly [string, string], spot: Spot): void {
  names.forEach((name, axis) => element(id, SVGElement).setAttribute(name, `${100 * spot[axis]}%`));
}

/** The field from above, with a scale. The user points at it, or draws a line on it, by pointer or by keys. */
export class MapView {
  /** The section's line, whose ends are spots. */
  line: Line = { from: [0, 0.5], to: [1, 0.5] };
  /** Whether a drag or an arrow key changes the line. Otherwise it moves `pointed`. */
  drawsLine = false;
  /** The spot that the user points at. */
  pointed: Spot | undefined;
  readonly #frame = element('map-frame', HTMLElement);
  readonly #canvas = element('map', HTMLCanvasElement);
  #pressed: PointerEvent | undefined;

  /** `onInput` is called when the user has changed `line` or `pointed`. */
  constructor(onInput: () => void) {
    const frame = this.#frame;
    frame.addEventListener('pointerdown', (event) => {
      frame.setPointerCapture(event.pointerId);
      this.#pressed = event;
      this.#follow(event);
    });
    frame.addEventListener('pointermove', (event) => this.#follow(event));
    frame.addEventListener('lostpointercapture', () => (this.#pressed = undefined));
    // A finger leaves as soon as it lifts, which is just when its reading can be seen.
    frame.addEventListener('pointerleave', (event) => event.pointerType === 'mouse' && (this.pointed = undefined));
    frame.addEventListener('keydown', (event) => this.#press(event));
    for (const type of ['pointerdown', 'pointermove', 'pointerleave', 'keydown']) frame.addEventListener(type, onInput);
    this.#setLine(this.line);
  }

  draw(field: Field, time: number, style: MapStyle, longestSide: number): MapKey {
    const key = drawFlatMap(this.#canvas, field, time, style, longestSide);
    const { width, height } = this.#canvas;
    // The frame reaches from the first vertex to the last, and each of those is in the middle of its pixel.
    this.#frame.style.setProperty('--aspect', String((width - 1) / (height - 1)));
    this.#canvas.style.scale = `${width / (width - 1)} ${height / (height - 1)}`;

    const { extent } = field.recipe.grid;
    const length = roundLength(LONGEST_BAR * extent);
    const scale = element('map-scale', HTMLElement);
    scale.textContent = formatFigure(length);
    scale.style.width = `${(100 * length) / extent}%`;
    return key;
  }

  clear(): void {
    this.#canvas.width = 0;
  }

  /** Puts a dot on a spot, or takes it away. */
  mark(spot: Spot | undefined): void {
    element('map-point', SVGElement).style.visibility = spot ? 'visible' : 'hidden';
    if (spot) moveTo('map-point', ['cx', 'cy'], spot);
  }

  #spotOf({ clientX, clientY }: PointerEvent): Spot {
    const { left, top, width, height } = this.#frame.getBoundingClientRect();
    return onMap((clientX - left) / width, (clientY - top) / height);
  }

  #follow(event: PointerEvent): void {
    const start = this.#pressed;
    if (!this.drawsLine) this.pointed = this.#spotOf(event);
    else if (start && Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) >= SHORTEST_DRAG)
      this.#setLine({ from: this.#spotOf(start), to: this.#spotOf(event) });
  }

  #press(event: KeyboardEvent): void {
    const step = ARROWS[event.key];
    if (!step) return;
    event.preventDefault();
    event.stopPropagation();
    const stepped = ([across, down]: Spot): Spot => onMap(across + step[0], down + step[1]);
    const end = event.shiftKey ? 'from' : 'to';
    if (this.drawsLine) this.#setLine({ ...this.line, [end]: stepped(this.line[end]) });
    else this.pointed = this.pointed ? stepped(this.pointed) : [0.5, 0.5];
  }

  #setLine(line: Line): void {
    if (line.from.join() === line.to.join()) return;
    this.line = line;
    moveTo('map-line', ['x1', 'y1'], line.from);
    moveTo('map-line', ['x2', 'y2'], line.to);
    moveTo('map-start', ['cx', 'cy'], line.from);
  }
}
