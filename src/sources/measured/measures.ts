/** What is measured of the ground at the node `at`, from its neighbours in a square of heights with this side. */
export type Measure = (heights: Float64Array, at: number, side: number, cell: number) => number;

export const measures: Record<'slope' | 'curvature', Measure> = {
  /** In degrees. */
  slope(heights, at, side, cell) {
    const across = heights[at + 1] - heights[at - 1];
    const down = heights[at + side] - heights[at - side];
    return (Math.atan(Math.sqrt(across * across + down * down) / (2 * cell)) * 180) / Math.PI;
  },
  /** The negative Laplacian, so above 0 on ridges. */
  curvature(heights, at, side, cell) {
    const bulge = 4 * heights[at] - heights[at - 1] - heights[at + 1] - heights[at - side] - heights[at + side];
    // What rounding leaves of a plane is no bend.
    return Math.abs(bulge) > 1e-12 * Math.abs(heights[at]) ? bulge / (cell * cell) : 0;
  },
};
