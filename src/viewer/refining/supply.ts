// Where the page gets its tiles of erosion. worker.ts is the other end.
import type { ErosionTile } from '../../erosion/erosion.js';
import type { Supply } from '../../field/supply.js';
import type { Field } from '../../field/field.js';
import { supplyFor } from '../../gpu/supply.js';
import { isSameRasters } from '../alike.js';
import { LastingWorker } from '../lasting-worker.js';
import { untilAborted } from '../timing.js';
import type { TileOrder } from './worker.js';

/** Tiles along the side of one order. Larger ones waste less on their aprons, but an edit waits for the one under way. */
const ORDER_TILES = 5;

let worker: LastingWorker<TileOrder, ErosionTile[]> | undefined;
/** The field of the worker's last order. */
let sent: Field | undefined;
let device: GPUDevice | undefined;
/** Orders wait here and not in the worker, where they could not be dropped. */
let idle: Promise<unknown> = Promise.resolve();

function order(field: Field, part: Pick<TileOrder, 'index' | 'level' | 'run'>): Promise<ErosionTile[]> {
  if (!worker || worker.ended) {
    worker = new LastingWorker(
      new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
      'The erosion could not be computed in the background. Reload the page, or try a smaller size.',
    );
    sent = undefined;
  }
  const land = field === sent ? undefined : { recipe: field.recipe, finestLevel: field.finished.finestLevel };
  const rasters = isSameRasters(field.rasters, sent?.rasters ?? {}) ? undefined : field.rasters;
  sent = field;
  return worker.ask({ ...part, land, rasters });
}

const fromWorker: Supply = async (field, { erosion, index, level, nodes }, signal) => {
  for (const run of erosion.missing(level, nodes, ORDER_TILES)) {
    await idle;
    signal?.throwIfAborted();
    const ordered = order(field, { index, level, run });
    idle = ordered.catch(() => undefined);
    erosion.importTiles(await ordered);
  }
};

/** Says which device draws the picture now, if any. */
export function supplyWith(current: GPUDevice | undefined): void {
  device = current;
}

/** If the device is lost meanwhile, the worker takes over. */
const fromEither: Supply = (...request) =>
  device ? supplyFor(device, fromWorker)(...request).catch(() => fromWorker(...request)) : fromWorker(...request);

/** It gives up as soon as it is told to, although the tiles that are under way still arrive. */
export const supply: Supply = (field, wanted, signal) => untilAborted(fromEither(field, wanted, signal), signal);
