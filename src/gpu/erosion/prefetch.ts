// Fills an erosion's cache from the GPU.
import type { Erosion, NodeWindow } from '../../erosion/erosion.js';
import { grown, parentWindow, planesKept, windowAround } from '../../erosion/sheet.js';
import { createPacer } from '../../pacing.js';
import { GpuLevels } from './level.js';

/** Tiles along the side of a run: with its apron, about 100,000 nodes to a submit. */
const RUN_TILES = 4;
/** Points of the input that are sampled between chances to yield the thread. */
const INPUT_POINTS = 4096;

interface Work {
  readonly erosion: Erosion;
  readonly levels: GpuLevels;
  readonly pace: (done: number) => Promise<void>;
}

/** Calls on a device take turns, so that two do not compute the same tile. */
const turns = new WeakMap<GPUDevice, Promise<unknown>>();

/** The input is sampled on the CPU, since float32 would round to other integers. */
async function sampleInput({ erosion, pace }: Work, level: number, area: NodeWindow): Promise<Int32Array> {
  const input = new Int32Array(area.columns * area.rows);
  const band = Math.ceil(INPUT_POINTS / area.columns);
  for (let row = 0; row < area.rows; row += band) {
    const rows = Math.min(band, area.rows - row);
    input.set(erosion.inputOf(level, { ...area, top: area.top + row, rows }), row * area.columns);
    await pace(0);
  }
  return input;
}

async function fetchLevel(work: Work, level: number, wanted: NodeWindow): Promise<void> {
  const { erosion, levels, pace } = work;
  const law = erosion.laws[level];
  const missing = [...erosion.missing(level, wanted, 1)];
  if (missing.length === 0) return;
  // All the parents at once, in long runs. Each run then fetches only those that the cache has since dropped.
  if (!law.isTop) await fetchLevel(work, level + 1, parentWindow(grown(windowAround(missing), law.apron)));
  for (const run of erosion.missing(level, wanted, RUN_TILES)) {
    await pace(0);
    const area = grown(run, law.apron);
    const input = law.readsInput ? await sampleInput(work, level, area) : undefined;
    if (!law.isTop) await fetchLevel(work, level + 1, parentWindow(area));
    const parent = law.isTop ? undefined : erosion.parentOf(level, area);
    erosion.keep(level, run, area, await levels.compute({ law, area, input, parent }, planesKept(level)));
  }
}

/**
 * Computes the tiles of a window that are missing, and their parents, so that `erosion.read` finds them. It yields the
 * thread as it goes. If it is stopped, the tiles that it has finished are kept.
 */
export function prefetch(
  device: GPUDevice,
  erosion: Erosion,
  level: number,
  wanted: NodeWindow,
  { signal }: { signal?: AbortSignal } = {},
): Promise<void> {
  if (erosion.has(level, wanted.left, wanted.top, wanted.columns, wanted.rows)) return Promise.resolve();
  const run = async (): Promise<void> => {
    const levels = new GpuLevels(device);
    try {
      signal?.throwIfAborted();
      await levels.prepare();
      await fetchLevel({ erosion, levels, pace: createPacer({ signal }) }, level, wanted);
    } finally {
      levels.destroy();
    }
  };
  const turn = (turns.get(device) ?? Promise.resolve()).then(run, run);
  turns.set(device, turn);
  return turn;
}
