// The derivations are in docs/accuracy.md.
import { amplitudeBound, type Field } from '../field/field.js';
import { HEIGHT_TOLERANCE } from '../field/precision.js';

/** Half a step of snorm16 on two axes, and their sum on the third, over the shortest packed vector, 1/√3. */
const PACKING_ERROR = (Math.sqrt(6) * Math.sqrt(3)) / (2 * 32767);

/** Float32 rounding in the differences, the division and the stored result. */
const ROUNDING_ERROR = 2e-6;

export function heightTolerance(field: Field): number {
  return HEIGHT_TOLERANCE * amplitudeBound(field);
}

/** The largest distance between unit normals. Each slope is off by at most tolerance / spacing. */
export function normalTolerance(field: Field, spacing: number): number {
  return (Math.SQRT2 * heightTolerance(field)) / spacing + PACKING_ERROR + ROUNDING_ERROR;
}
