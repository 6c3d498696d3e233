// Decides what each frame draws, from what has changed and how long frames took. It touches no GPU, page or clock.
import type { FrameTimes } from '../../gpu/frame-timer.js';
import { costOf, fixedResolution, ladderOf, type Quality, type Resolution, type Screen } from '../quality.js';
import { Budget, lowMedian } from './budget.js';

interface Pace {
  /** The longest frame while anything moves. */
  readonly frameMs: number;
  /** How long nothing must move before the picture is sharpened. */
  readonly restMs: number;
  /** A longer picture is drawn in stripes of about this length, so that a move need not wait for all of it. */
  readonly stripeMs: number;
  /** Of the first picture. */
  readonly firstPixels: number;
  /** Below this, the vertices take most of a frame's time. */
  readonly fewestPixels: number;
}

const HARDWARE: Pace = { frameMs: 1000 / 30, restMs: 200, stripeMs: 100, firstPixels: 2.1e6, fewestPixels: 2e5 };
const SOFTWARE: Pace = { frameMs: 400, restMs: 400, stripeMs: 300, firstPixels: 6e4, fewestPixels: 1.4e4 };

/** Each stripe draws again the triangles that cross its edges. */
const MOST_STRIPES = 32;

/** The computes from which the next is judged. */
const RECENT_COMPUTES = 5;

export interface Situation {
  readonly screen: Screen;
  readonly quality: Quality;
  /** Whether `auto` can draw with four samples. */
  readonly antialiased: boolean;
  /** Whether the scene must be computed before it is drawn, or its rivers have moved on. */
  readonly stale: boolean;
}

/** One picture to draw. */
export interface Drawing {
  readonly resolution: Resolution;
  /** What it is for: to follow the user, to follow time, to stay, or to be of the quality that was asked for. */
  readonly purpose: 'move' | 'play' | 'rest' | 'fixed';
  readonly stripes: number;
  /** The resolutions that it was chosen from. */
  readonly ladder: readonly Resolution[];
}

export class Governor {
  readonly #pace: Pace;
  readonly #budget: Budget;
  /** In milliseconds. */
  #computes: number[] = [];
  /** Whether the user has changed anything since the last drawing. */
  #moved = false;
  /** When the user was first seen to have stopped. */
  #stoppedAt: number | undefined;
  #moving = false;
  #last: Drawing | undefined;

  constructor(software: boolean) {
    this.#pace = software ? SOFTWARE : HARDWARE;
    this.#budget = new Budget(this.#pace.frameMs, this.#pace.firstPixels);
  }

  /** Whether the user has changed anything lately. */
  get moving(): boolean {
    return this.#moving;
  }

  /** Whether time should wait for the user to stop, because moving the ground would take most of the budget. */
  get holdsTime(): boolean {
    return this.#moving && this.#last?.purpose !== 'fixed' && this.#isLong(lowMedian(this.#computes));
  }

  /** Whether the last drawing has less than a rest would give it. */
  get rough(): boolean {
    const last = this.#last;
    return last?.purpose === 'move' && last.resolution !== last.ladder[0];
  }

  /** For when something quite different will be drawn. */
  forget(): void {
    this.#budget.forget();
    this.#computes = [];
  }

  /** Call it at every animation frame, and before `next`. */
  notice(now: number, moved: boolean): void {
    this.#moved ||= moved;
    // The rest is counted from the end of the last frame, however long that took.
    this.#stoppedAt = moved ? undefined : (this.#stoppedAt ?? now);
    this.#moving = now - (this.#stoppedAt ?? now) < this.#pace.restMs;
  }

  /** Asks for the picture once more, as good as it was, since something has been added to it. */
  repeat(): void {
    this.#moved = true;
  }

  /** What to draw now, if anything. */
  next(situation: Situation): Drawing | undefined {
    const drawing = this.#choose(situation);
    // A new scene is drawn again until its time is known, since the stripes are cut by that.
    const wanted =
      drawing.purpose === 'move'
        ? !this.#budget.informed
        : costOf(drawing.resolution) !== (this.#last && costOf(this.#last.resolution));
    if (!wanted && !this.#moved && !situation.stale) return undefined;
    this.#moved = false;
    return (this.#last = drawing);
  }

  /** Call it as soon as the real scene has been computed, since its picture may be given up. */
  recordCompute(ms: number): void {
    // While time is held, a flight computes only what comes into range.
    if (!this.holdsTime) this.#computes = [...this.#computes, ms].slice(-RECENT_COMPUTES);
  }

  /** `times` are those of all its stripes together. */
  record({ purpose, ladder, resolution }: Drawing, { compute, draw }: FrameTimes): void {
    // A compute for which time will be held is no part of a move.
    const counted = purpose === 'play' && this.#isLong(compute) ? 0 : compute;
    if (purpose === 'move' || purpose === 'play') this.#budget.record(ladder, resolution, { compute: counted, draw });
  }

  #isLong(computeMs: number): boolean {
    return computeMs > this.#pace.frameMs / 2;
  }

  #choose({ screen, quality, antialiased, stale }: Situation): Drawing {
    if (quality !== 'auto') {
      const resolution = fixedResolution(screen, quality);
      return { resolution, purpose: 'fixed', stripes: 1, ladder: [resolution] };
    }
    const ladder = ladderOf(screen, antialiased, this.#pace.fewestPixels);
    if (this.#moving) return { resolution: this.#budget.choose(ladder), purpose: 'move', stripes: 1, ladder };

    // Time may run for hours, so it gets slow frames rather than fewer pixels than the page's text has.
    const sharp = ladder.filter(({ width }) => width >= Math.floor(screen.width / Math.max(1, screen.pixelRatio)));
    const resolution = stale ? this.#budget.choose(sharp) : ladder[0];
    const wanted = Math.ceil(this.#budget.estimateDraw(resolution) / this.#pace.stripeMs);
    const stripes = Math.max(1, Math.min(wanted, MOST_STRIPES, resolution.height));
    return { resolution, purpose: stale ? 'play' : 'rest', stripes, ladder };
  }
}
