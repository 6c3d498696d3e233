// Follows a plan on the CPU, for one strip of columns and a band of rows at a time.
import type { FieldLayer } from '../field/formula.js';
import type { OverlayStep, Plan, Step } from '../field/plan.js';
import { PointBatch } from '../field/point-batch.js';
import { applyOperation, type Operation } from '../operators/operator.js';
import type { Term } from '../sources/source.js';
import { getWorkspace, REGIONS } from '../workspace.js';
import { overlayCover } from './overlay-pass.js';
import { mostColumns, TermSum } from './term-sum.js';

/** The rows of a usual recipe then stay in the processor's second cache. */
const WIDEST = 2100;

/**
 * In vertices. A tabled term's band is 1.5 spacings or more, and allows for the warp, which at its very steepest spreads
 * a tile 7.5 times as far again. So a table has at most 460² cells, and fits the workspace.
 */
const TILE_SIDE = 64;

/** Float64s between a tile's arrays, so that they share no set of the cache. */
const GAP = 40;

/** Changes the heights of a band, row by row, given the z of each row. */
type Pass = (heights: Float64Array, zs: Float64Array) => void;

export interface Sweep {
  /** The most rows that `at` takes. */
  readonly rows: number;
  /** The heights at these z, which must rise, row by row, in an array that the next call overwrites. */
  at(zs: Float64Array): Float64Array;
}

function stepsOf({ stages }: Plan): (Step | OverlayStep)[] {
  return stages.flatMap(({ steps }) => steps);
}

/** The most columns that one sweep of this plan may have. */
export function widestSweep(plan: Plan): number {
  const separable = stepsOf(plan).flatMap(({ method, layers }) => (method === 'separable' ? layers : []));
  return Math.min(WIDEST, mostColumns(separable.flatMap(({ terms, mask }) => (mask ? [terms, [mask.term]] : [terms]))));
}

/** The first step lays the ground, and the others add to it. */
function put(values: Float64Array, heights: Float64Array, start: number, first: boolean): void {
  if (first) heights.set(values, start);
  else for (let n = 0; n < values.length; n++) heights[start + n] += values[n];
}

function separablePass({ terms, mask }: FieldLayer, sumOf: (terms: readonly Term[]) => TermSum, first: boolean): Pass {
  const sum = sumOf(terms);
  const masking = mask && sumOf([mask.term]);
  return (heights, zs) => {
    for (let row = 0; row < zs.length; row++) {
      const values = sum.at(zs[row], 0);
      if (masking) {
        const factors = masking.at(zs[row], mask.middle);
        for (let i = 0; i < values.length; i++) values[i] *= factors[i];
      }
      put(values, heights, row * values.length, first);
    }
  };
}

/** Gives the maker of passes that go tile by tile. They share their scratch. */
function tiledPasses(
  columns: Float64Array,
  t: number,
  period?: number,
): (step: Step | OverlayStep, first: boolean) => Pass {
  let used = REGIONS.tile.start / 8;
  const allocate = (): Float64Array => getWorkspace().doubles.subarray(used, (used += TILE_SIDE ** 2 + GAP) - GAP);
  const [xs, ys, zs, sums] = [allocate(), allocate().fill(0), allocate(), allocate()];
  const batch = new PointBatch({ xs, ys, zs }, t, { allocate });
  /** Makes these columns and rows the batch's points, and gives their sums, as zeros. */
  const load = (own: Float64Array, rows: Float64Array): Float64Array => {
    const filled = own.length * rows.length;
    const count = 4 * Math.ceil(filled / 4);
    for (let row = 0; row < rows.length; row++) {
      xs.set(own, row * own.length);
      zs.fill(rows[row], row * own.length, (row + 1) * own.length);
    }
    xs.fill(own[0], filled, count);
    zs.fill(rows[0], filled, count);
    return sums.subarray(0, count).fill(0);
  };
  const sumPass =
    ({ method, layers }: Step, first: boolean): Pass =>
    (heights, rows) => {
      for (let left = 0; left < columns.length; left += TILE_SIDE) {
        const own = columns.subarray(left, left + TILE_SIDE);
        const width = own.length;
        const added = load(own, rows);
        for (const layer of layers) batch.addLayer(layer, added, method === 'tabled');
        for (let row = 0; row < rows.length; row++)
          put(sums.subarray(row * width, (row + 1) * width), heights, row * columns.length + left, first);
      }
    };
  const overlayPass = ({ layers }: OverlayStep): Pass => {
    const cover = overlayCover(layers, { xs: columns, side: TILE_SIDE, period });
    return (heights, rows) =>
      cover(rows, (overlay, [left, right], [top, bottom]) => {
        const ground = load(columns.subarray(left, right), rows.subarray(top, bottom));
        for (let row = top, n = 0; row < bottom; row++)
          for (let at = row * columns.length + left; at < row * columns.length + right; at++) ground[n++] = heights[at];
        batch.applyOverlay(overlay, ground, overlay.tiled);
        for (let row = top, n = 0; row < bottom; row++)
          for (let at = row * columns.length + left; at < row * columns.length + right; at++) heights[at] = ground[n++];
      });
  };
  return (step, first) => (step.method === 'overlay' ? overlayPass(step) : sumPass(step, first));
}

function operationPass(operation: Operation): Pass {
  return (heights) => applyOperation(operation, heights);
}

/** The columns must rise. Sweeps share one workspace, so making one ends the last. */
export function createSweep(plan: Plan, xs: Float64Array, t: number, mostRows: number): Sweep {
  let used = REGIONS.rows.start / 8;
  const sumOf = (terms: readonly Term[]): TermSum => {
    const sum = new TermSum(terms, xs, t, used);
    used = sum.end;
    return sum;
  };
  const tiledPass = tiledPasses(xs, t, plan.period);
  const all = stepsOf(plan);
  const passes = plan.stages.flatMap(({ steps, operation }) => [
    ...steps.map((step) =>
      step.method === 'separable'
        ? separablePass(step.layers[0], sumOf, step === all[0])
        : tiledPass(step, step === all[0]),
    ),
    ...(operation ? [operationPass(operation)] : []),
  ]);
  // A lone row stays in the first cache, and only tiles gain from more.
  const rows = all.every(({ method }) => method === 'separable') ? 1 : Math.min(mostRows, TILE_SIDE);
  const band = new Float64Array(rows * xs.length);
  return {
    rows,
    at(zs) {
      const heights = zs.length === rows ? band : band.subarray(0, zs.length * xs.length);
      for (const pass of passes) pass(heights, zs);
      return heights;
    },
  };
}
