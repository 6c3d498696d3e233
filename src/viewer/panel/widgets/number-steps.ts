// How far a drag or an arrow key moves a number.
import { rounded } from '../../../format.js';

export interface Stepping {
  whole?: boolean;
  /** Drags and keys stop at these. */
  min?: number;
  max?: number;
  /** The usual range, which a slider offers. */
  slider?: readonly [number, number];
  /** It moves by a share of itself, and so never reaches 0, as suits a wavelength. */
  proportional?: boolean;
  /** How far a long drag should move the number from this value. Default: the value's own size, or else 1. */
  reach?: (value: number) => number;
}

/** Gives the value that lies some steps from the first. An arrow key is one step. */
export type Stepper = (steps: number) => number;

const STEPS_PER_REACH = 50;
const STEPS_PER_SLIDER = 100;
const STEPS_PER_DOUBLING = 25;

/** The nearest of 1, 2, 5, 10 and so on. */
function roundStep(size: number): number {
  const power = 10 ** Math.floor(Math.log10(size));
  const digit = size / power;
  return power * (digit < 1.5 ? 1 : digit < 3.5 ? 2 : digit < 7.5 ? 5 : 10);
}

export function sliderStep([low, high]: readonly [number, number]): number {
  return roundStep((high - low) / STEPS_PER_SLIDER);
}

/** The nearest multiple of `step`, without the last digits that binary fractions leave. */
export function snapped(value: number, step: number): number {
  return rounded(Math.round(value / step) * step, 15) || 0;
}

export function stepperFrom(first: number, { whole, min, max, slider, proportional, reach }: Stepping): Stepper {
  const held = (value: number): number => Math.min(max ?? Infinity, Math.max(min ?? -Infinity, value));
  if (whole) return (steps) => held(first + steps);
  if (proportional && !slider && first > 0) {
    return (steps) => (steps === 0 ? first : held(rounded(first * 2 ** (steps / STEPS_PER_DOUBLING))));
  }
  const size = (): number => (reach?.(first) ?? Math.abs(first)) || 1;
  const step = slider ? sliderStep(slider) : roundStep(size() / STEPS_PER_REACH);
  return (steps) => (steps === 0 ? first : held(snapped(first + steps * step, step)));
}
