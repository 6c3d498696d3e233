import type { FrameTimes } from '../../gpu/frame-timer.js';
import { costOf, type Resolution } from '../quality.js';

/** A new choice aims at this share of the budget, so that noise does not undo it. */
const AIM = 0.8;

/** Estimates come from the frames of this many milliseconds, and from no fewer than this many frames. */
const [RECENT_MS, RECENT_FRAMES] = [300, 5];

/** However soon a frame is done, the next waits for the screen. */
const SHORTEST_FRAME_MS = 1000 / 60;

/** How many milliseconds of frames must have had time to spare before a step up. Each that is undone doubles it. */
const [LEAST_PATIENCE, MOST_PATIENCE] = [1000, 32_000];

interface Timed {
  readonly compute: number;
  /** Milliseconds of drawing for each unit of `costOf`. */
  readonly rate: number;
  readonly length: number;
}

/** Of two it is the less, since a pipeline's first use is often slow. */
export function lowMedian(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[(values.length - 1) >> 1] ?? 0;
}

/** Finds the finest resolution whose frames fit a time. It steps down at once, and up with patience. */
export class Budget {
  readonly #frameMs: number;
  /** The most that a frame may cost, by `costOf`. */
  #allowed: number;
  #recent: Timed[] = [];
  #spareMs = 0;
  #patience = LEAST_PATIENCE;
  #steppedUp = false;

  /** `firstCost` is allowed until frames have been timed. */
  constructor(frameMs: number, firstCost: number) {
    this.#frameMs = frameMs;
    this.#allowed = firstCost;
  }

  /** Whether enough frames have been timed to go by. */
  get informed(): boolean {
    return this.#recent.length > 1;
  }

  /** For when something quite different will be drawn. */
  forget(): void {
    this.#recent = [];
    this.#patience = LEAST_PATIENCE;
    this.#steppedUp = false;
  }

  /** In milliseconds. */
  estimateDraw(resolution: Resolution): number {
    return this.#rate * costOf(resolution);
  }

  choose(ladder: readonly Resolution[], allowed = this.#allowed): Resolution {
    return ladder.find((each) => costOf(each) <= allowed) ?? ladder[ladder.length - 1];
  }

  record(ladder: readonly Resolution[], drawn: Resolution, { compute, draw }: FrameTimes): void {
    const wasInformed = this.informed;
    const length = Math.max(SHORTEST_FRAME_MS, compute + draw);
    this.#remember({ compute, rate: draw / costOf(drawn), length });
    if (!this.informed) return;

    // Fewer pixels do not shorten the compute, so it may not take the whole budget from them.
    const computing = Math.min(lowMedian(this.#recent.map((each) => each.compute)), this.#frameMs / 2);
    const affordable = (this.#frameMs - computing) / this.#rate;
    const [held, aimed] = [this.choose(ladder), this.choose(ladder, AIM * affordable)].map(costOf);
    const stepDown = held > affordable && aimed < held;
    this.#spareMs = aimed > held ? this.#spareMs + length : 0;
    if (wasInformed && !stepDown && this.#spareMs < this.#patience) return;

    if (stepDown && this.#steppedUp) this.#patience = Math.min(2 * this.#patience, MOST_PATIENCE);
    this.#steppedUp = aimed > held;
    this.#allowed = AIM * affordable;
    this.#spareMs = 0;
  }

  get #rate(): number {
    return lowMedian(this.#recent.map(({ rate }) => rate));
  }

  #remember(frame: Timed): void {
    let ms = 0;
    const newestFirst = [frame, ...this.#recent];
    this.#recent = newestFirst.filter(({ length }, age) => (ms += length) <= RECENT_MS || age < RECENT_FRAMES);
  }
}
