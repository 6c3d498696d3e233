import type { Region } from './region.js';
import type { Term } from './source.js';

/** A smooth step from −1 to 1, as a signal passes the threshold. */
export interface MaskStep {
  readonly threshold: number;
  /** Half its width. */
  readonly softness: number;
  /** Where it steps down again. */
  readonly upper?: number;
  /** How fast the signal changes with distance, by which the gate widens the step. Default: by 1 in the term's band. */
  readonly rate?: number;
}

/** The factor `middle + term`. With a `step`, the term's signal first goes through that. */
export interface Mask {
  readonly middle: number;
  readonly term: Term;
  readonly step?: MaskStep;
  /** Whether its signal is the height of the ground beneath, in place of its source. */
  readonly ofGround?: boolean;
  /** Whether it is read at the point to which its layer's warp moves. */
  readonly warped?: boolean;
  /** Outside this its swing is −1, given the shortest wavelength that is carried whole and the step's softness there. */
  readonly reach?: (whole: number, softness: number) => Region;
}

/** From −1 at −1 and below, to 1 at 1 and above, with no slope at either end. */
function smoothSign(across: number): number {
  return across >= 1 ? 1 : across <= -1 ? -1 : across * (1.5 - 0.5 * across * across);
}

/** Up at `low` and down at `high`. A band that is narrower than its edges fades, as if it had been blurred. */
export function bandSwing(signal: number, low: number, high: number, softness: number): number {
  return smoothSign((signal - low) / softness) + smoothSign((high - signal) / softness) - 1;
}

/** A mask from 0 to 1 whose source gates itself, or needs no gate. */
export function weightOf(source: Term['source'], band = Infinity): Mask {
  return { middle: 0.5, term: { source, amplitude: 0.5, band } };
}
