// Where the page gets its tiles of erosion. worker.ts is the other end.
import type { ErosionTile } from '../../erosion/erosion.js';
import type { Supply } from '../../field/ahead.js';
import type { Field } from '../../field/field.js';
import { supplyFor } from '../../gpu/supply.js';
import type { Rasters } from '../../sources/raster/raster.js';
import type { Delivery, Order } from './worker.js';

/** Tiles along the side of one order. Larger ones waste less on their aprons, but an edit waits for the one under way. */
const ORDER_TILES = 5;

export function isSameRasters(a: Rasters, b: Rasters): boolean {
  const names = Object.keys(a);
  return names.length === Object.keys(b).length && names.every((name) => a[name] === b[name]);
}

/** It answers in the order that it is asked. */
class TileWorker {
  readonly #worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  readonly #waiting: ((delivery: Delivery) => void)[] = [];
  #sent: Field | undefined;

  constructor(onBroken: () => void) {
    this.#worker.onmessage = ({ data }: MessageEvent<Delivery>) => this.#waiting.shift()?.(data);
    this.#worker.onerror = () => {
      this.#worker.terminate();
      onBroken();
      const error = 'The erosion could not be computed in the background. Reload the page, or try a smaller size.';
      for (const answer of this.#waiting) answer({ error });
    };
  }

  async order(field: Field, part: Pick<Order, 'index' | 'level' | 'run'>): Promise<ErosionTile[]> {
    const land = field === this.#sent ? undefined : { recipe: field.recipe, finestLevel: field.finished.finestLevel };
    const rasters = isSameRasters(field.rasters, this.#sent?.rasters ?? {}) ? undefined : field.rasters;
    this.#worker.postMessage({ ...part, land, rasters } satisfies Order);
    this.#sent = field;
    const delivery = await new Promise<Delivery>((resolve) => this.#waiting.push(resolve));
    if ('error' in delivery) throw new Error(delivery.error);
    return delivery.tiles;
  }
}

let worker: TileWorker | undefined;
let device: GPUDevice | undefined;
/** Orders wait here and not in the worker, where they could not be dropped. */
let idle: Promise<unknown> = Promise.resolve();

const fromWorker: Supply = async (field, { erosion, index, level, nodes }, signal) => {
  for (const run of erosion.missing(level, nodes, ORDER_TILES)) {
    await idle;
    signal?.throwIfAborted();
    worker ??= new TileWorker(() => (worker = undefined));
    const ordered = worker.order(field, { index, level, run });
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
export const supply: Supply = (field, wanted, signal) => {
  const ended = new AbortController();
  return new Promise<void>((resolve, reject) => {
    signal?.addEventListener('abort', () => reject(new Error('The work was stopped.')), { signal: ended.signal });
    fromEither(field, wanted, signal).then(resolve, reject);
  }).finally(() => ended.abort());
};
