// The derivations are in docs/accuracy.md.

/** Half a step of snorm16 on two axes, and their sum on the third, over the shortest packed vector, 1/√3. */
const PACKING_ERROR = (Math.sqrt(6) * Math.sqrt(3)) / (2 * 32767);

/** Float32 rounding in the differences, the division and the stored result. */
const ROUNDING_ERROR = 2e-6;

/** The largest distance between unit normals. Each slope is off by at most the heights' tolerance / spacing. */
export function normalTolerance(heightTolerance: number, spacing: number): number {
  return (Math.SQRT2 * heightTolerance) / spacing + PACKING_ERROR + ROUNDING_ERROR;
}
