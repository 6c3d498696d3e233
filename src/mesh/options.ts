// Checks that the mesh operations share. Their rules and defaults are fullseye's.
import * as z from 'zod';
import { InputError } from '../errors.js';
import type { Gate } from '../field/gate.js';
import { limits } from '../recipe/limits.js';
import { gateOn } from '../recipe/values.js';

export const positive = z.number().positive();
export const weldKey = { weld: z.boolean().default(false) };
export const gateKeys = gateOn.shape;

/** Per-vertex arrays are too long for a schema, so `requireEach` checks them. */
export const longList = z.custom<ArrayLike<number>>().nullish();

export interface GateOptions extends Partial<Gate> {
  /** The edge length to gate each vertex by, in place of its mean edge. */
  localEdge?: ArrayLike<number> | null;
}

/** A list of one number an octave, which may come as a typed array. */
export function octaveList(entry: z.ZodNumber, defaults: number[]): z.ZodType<number[]> {
  const list = z.array(entry).min(1).max(limits.octavesPerLayer).default(defaults);
  return z.preprocess((given) => (ArrayBuffer.isView(given) ? Array.from(given as Float64Array) : given), list);
}

export function requirePairs({ wavelengths, amplitudes }: Record<'wavelengths' | 'amplitudes', number[]>): void {
  if (wavelengths.length === amplitudes.length) return;
  throw new InputError(
    `amplitudes has ${amplitudes.length} values but wavelengths has ${wavelengths.length}. Give one amplitude per wavelength.`,
  );
}

export interface Rule {
  readonly holds: (value: number, index: number) => boolean;
  readonly mend: string;
}

export const LENGTH_RULE: Rule = { holds: (value) => value > 0 && value < Infinity, mend: 'Give lengths above 0.' };

export const SOURCE_EDGE_RULE: Rule = { holds: (edge) => edge >= 0, mend: 'Give lengths.' };
export const WEIGHT_RULE: Rule = { holds: (weight) => weight >= 0 && weight <= 1, mend: 'Give weights from 0 to 1.' };

/** Checks that a list has one of the lengths, and that each of its values obeys the rule. */
export function requireEach(
  name: string,
  values: ArrayLike<number> | null | undefined,
  lengths: number[],
  rule?: Rule,
): void {
  if (values === undefined || values === null) return;
  if (!lengths.includes(values.length)) {
    throw new InputError(
      `${name} has ${values.length} values. Give a flat array of ${[...new Set(lengths)].join(' or ')}.`,
    );
  }
  for (let index = 0; rule && index < values.length; index++) {
    if (!rule.holds(values[index], index)) throw new InputError(`${name}[${index}] is ${values[index]}. ${rule.mend}`);
  }
}
