// A bake's progress, which is counted in samples.
import { createPacer, type Pacing } from '../../pacing.js';
import { needsRangePass } from './height-range.js';
import type { BakeRequest } from './request.js';
import type { Sampling } from './strips.js';

export function samplesPerFile({ tiles, detail }: BakeRequest): number {
  return tiles[0].window.columns * tiles[0].window.rows * detail ** 2;
}

/** The samples of a bake of so many files from so many seeds, with any passes for the range. */
export function totalSamples(request: BakeRequest, files: number, seeds: number): number {
  const [columns, rows] = request.size;
  return samplesPerFile(request) * files + (needsRangePass(request) ? columns * rows * seeds : 0);
}

/** A sampling's `pace`, which reports the share of `total` samples that is done. */
export function pacingBySamples(pacing: Pacing, total: number): Sampling['pace'] {
  const pace = createPacer(pacing);
  let done = 0;
  return (samples) => pace(Math.min(1, (done += samples) / total));
}
