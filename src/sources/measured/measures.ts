// What can be measured of ground that is given at the nodes of a square lattice.

export interface Measure {
  /** How many nodes around one its value depends on. */
  readonly apron: number;
  /** The values at all nodes of a square, row by row. Those within the apron of its border mean nothing. */
  over(heights: Float64Array, side: number, cell: number): Float64Array;
}

function fromNeighbours(of: (heights: Float64Array, at: number, side: number, cell: number) => number): Measure {
  return { apron: 1, over: (heights, side, cell) => heights.map((_, at) => of(heights, at, side, cell)) };
}

/** Water is followed for this many cells. With no such limit, a place would depend on the whole world. */
const FLOW_STEPS = 24;

/** Each node's water is shared among its lower neighbours, mostly the steepest (Holmgren, 1994). */
function drainedAreas(heights: Float64Array, side: number, cell: number): Float64Array {
  const steps = [-1, 1, -side, side, -side - 1, -side + 1, side - 1, side + 1];
  const shares = new Float64Array(8 * heights.length);
  const [first, end] = [side + 1, heights.length - side - 1];
  for (let at = first; at < end; at++) {
    let total = 0;
    for (let way = 0; way < 8; way++) {
      const fall = Math.max(0, heights[at] - heights[at + steps[way]]);
      const squared = way < 4 ? fall * fall : (fall * fall) / 2;
      total += shares[8 * at + way] = squared * squared;
    }
    for (let way = 0; way < 8 && total > 0; way++) shares[8 * at + way] /= total;
  }
  let areas = new Float64Array(heights.length).fill(cell * cell);
  for (let step = 0; step < FLOW_STEPS; step++) {
    const next = new Float64Array(heights.length).fill(cell * cell);
    for (let at = first; at < end; at++)
      for (let way = 0; way < 8; way++) next[at + steps[way]] += areas[at] * shares[8 * at + way];
    areas = next;
  }
  return areas;
}

export const measures = {
  /** In degrees. */
  slope: fromNeighbours((heights, at, side, cell) => {
    const across = heights[at + 1] - heights[at - 1];
    const down = heights[at + side] - heights[at - side];
    return (Math.atan(Math.sqrt(across * across + down * down) / (2 * cell)) * 180) / Math.PI;
  }),
  /** The negative Laplacian, so above 0 on ridges. */
  curvature: fromNeighbours((heights, at, side, cell) => {
    const bulge = 4 * heights[at] - heights[at - 1] - heights[at + 1] - heights[at - side] - heights[at + side];
    // What rounding leaves of a plane is no bend.
    return Math.abs(bulge) > 1e-12 * Math.abs(heights[at]) ? bulge / (cell * cell) : 0;
  }),
  /** The area that drains through a node, its own cell included. */
  flow: { apron: FLOW_STEPS + 1, over: drainedAreas },
} satisfies Record<string, Measure>;
