// The dispatches that follow a plan for one tile, in order, and the sheet of the sums that each reads and writes.
import type { Checkpoints } from '../../field/detail.js';
import { allTerms, layersOf } from '../../field/formula.js';
import type { Plan } from '../../field/plan.js';
import { BLOCK, NO_SHEET, STRIP_ROWS } from '../constants.js';
import type { Values } from '../records.js';
import type { KernelName } from './kernels.js';
import type { Tile, Tiling } from './tiles.js';

export interface Run {
  readonly kernel: KernelName;
  /** Run in shaders/grid/tile.wgsl. */
  readonly record: Values;
  readonly workgroups: (tile: Tile) => number | readonly [number, number];
  /** The plane of the checkpoints that it writes in place of the grid's own heights. */
  readonly plane?: number;
  /** Whether its result lasts while only the time changes. */
  readonly kept?: boolean;
}

const GROUND = 0;

/** Workgroups of `size` invocations that each take `vertices` of the sums. */
function overSums(size: number, vertices: number): Run['workgroups'] {
  return ({ blocks }) => (blocks[0] * blocks[1] * BLOCK ** 2) / vertices / size;
}

function outputRun(beneath: number, plane?: number): Run {
  return {
    kernel: plane === undefined ? 'output' : 'checkpoint',
    plane,
    record: { beneath },
    workgroups: ({ window }) => (window.columns * Math.ceil(window.rows / STRIP_ROWS)) / 64,
  };
}

/** The jobs that the runs count in: those of the factors, the weights and the tables. */
export function jobsOf({ products, tables }: Tiling): Values[] {
  return [...products.factorJobs, ...products.weightJobs, ...tables.jobs];
}

/** The terms of the checkpoints' swings follow all those of the plan. With a plane for water, its stage is the last. */
export function listRuns(plan: Plan, tiling: Tiling, { inputs, swings, water }: Checkpoints): Run[] {
  const { steps, products, tables, sheets } = tiling;
  const [factors, weights] = [products.factorJobs.length, products.weightJobs.length];
  const shared: Run[] = [
    { kernel: 'factors', record: { end: factors }, workgroups: ({ blocks }) => (2 * blocks[0] * factors) / 64 },
    {
      kernel: 'weights',
      record: { first: factors, end: factors + weights },
      workgroups: ({ blocks }) => (blocks[1] * weights) / 64,
    },
  ];
  const runs: Run[] = [];
  // The ground is built in the kept sheet until something moves.
  let [beneath, result] = [NO_SHEET, sheets.kept ?? GROUND];
  const add = (run: Run): void => void runs.push({ ...run, kept: result === sheets.kept });
  /** Where the last step left the value of the next overlay. */
  let aside = NO_SHEET;
  const write = (kernel: KernelName, record: Values, workgroups: Run['workgroups']): void => {
    add({ kernel, record: { ...record, beneath, result }, workgroups });
    beneath = result;
  };
  const overBlocks = overSums(32, BLOCK ** 2);

  plan.stages.forEach(({ operation }, stage) => {
    if (water !== undefined && stage === plan.stages.length - 1) {
      runs.push(outputRun(beneath));
      result = GROUND;
    }
    let input = inputs[stage];
    const leaveInput = (): void => {
      if (input !== undefined) add(outputRun(beneath, input));
      input = undefined;
    };
    for (const step of steps.filter((each) => each.stage === stage)) {
      if (step.method === 'overlay' || step.aside) leaveInput();
      if (step.moving) result = GROUND;
      const put: typeof write = (kernel, record, workgroups) => {
        if (!step.aside) return write(kernel, record, workgroups);
        aside = sheets.mask ?? NO_SHEET;
        add({ kernel, record: { ...record, beneath: NO_SHEET, result: aside }, workgroups });
      };
      const layers = { first: step.firstLayer, end: step.firstLayer + step.layers.length };
      const separable = products.spans.get(step);
      const tabled = tables.spans.get(step);
      if (separable) {
        const { mask = NO_SHEET } = separable.mask ? sheets : {};
        const base = step.layers[0].mask?.middle ?? 0;
        if (separable.mask)
          add({ kernel: 'product', record: { ...separable.mask, base, result: mask }, workgroups: overBlocks });
        put(
          separable.mask || (beneath !== NO_SHEET && !step.aside) ? 'addProduct' : 'product',
          { ...separable.sum, mask },
          overBlocks,
        );
      } else if (tabled) {
        add({
          kernel: 'table',
          record: { first: factors + weights + tabled.first },
          workgroups: () => tabled.end - tabled.first,
        });
        put('tabled', layers, overSums(64, 8));
      } else if (step.method === 'overlay') {
        write('overlay', { ...layers, stage, mask: aside }, ({ blocks }) => blocks);
        aside = NO_SHEET;
      } else {
        write('pointwise', layers, overSums(128, 1));
      }
    }
    leaveInput();
    if (operation) write('operate', { first: stage }, overSums(64, 4));
  });
  if (swings.length > 0) {
    const first = layersOf(plan).flatMap(allTerms).length;
    const record = { first, end: first + swings.length };
    runs.push({ kernel: 'swings', record, workgroups: ({ window }) => (window.columns * window.rows) / 128 });
  }
  return [...shared, ...runs, outputRun(beneath, water)];
}
