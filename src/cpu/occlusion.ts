// The twin of shaders/render/grid/occlusion.wgsl.

/** The lines that a vertex looks along, as steps in columns and rows. */
const LINES: (readonly [number, number])[] = [];
for (let [x, z] = [1, 0]; x * x + z * z <= 4000; [x, z] = [2 * x - z, x + 2 * z])
  LINES.push([x, z], [-z, x], [x - z, x + z], [-x - z, x - z]);

/** How many vertices beyond a window its occlusion reads. */
export const OCCLUSION_HALO = Math.max(...LINES.flat().map(Math.abs));

/** The openness of a plane. A crest has up to 1. */
export const PLANE_OPENNESS = 0.9;

/** The share of the sky that each vertex of a window sees. `heights` has `OCCLUSION_HALO` more on every side. */
export function opennessOf(heights: Float32Array, columns: number, rows: number, spacing: number): Float32Array {
  const stride = columns + 2 * OCCLUSION_HALO;
  const openness = new Float32Array(columns * rows);
  const sums = new Float64Array(columns);
  for (let row = 0; row < rows; row++) {
    const first = (row + OCCLUSION_HALO) * stride + OCCLUSION_HALO;
    sums.fill(0);
    for (const [x, z] of LINES) {
      const [step, scale] = [z * stride + x, 1 / (spacing * Math.hypot(x, z))];
      for (let column = 0, at = first; column < columns; column++, at++) {
        const hollow = scale * (heights[at + step] + heights[at - step] - 2 * heights[at]);
        sums[column] += hollow / Math.sqrt(1 + hollow * hollow);
      }
    }
    for (let column = 0; column < columns; column++)
      openness[row * columns + column] = Math.min(1, Math.max(0.3, PLANE_OPENNESS - sums[column] / 18));
  }
  return openness;
}
