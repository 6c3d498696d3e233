import { rangeOf, type Range } from '../../cpu/range.js';
import { amplitudeBound } from '../../field/field.js';
import { columnX, resolveGrid, rowZ, type GridWindow } from '../../field/grid.js';
import { createPacer, type Pacing } from '../../pacing.js';
import { rasterFormats } from '../raster/formats.js';
import type { EncodedStrip, Raster, RasterFormat } from '../raster/raster.js';
import { writeJson } from '../recipe-file.js';
import { engines, type Engine } from './engines.js';
import { maps, type TerrainMap } from './maps.js';
import type { Request } from './request.js';
import { finishedStrips, refine, type Sampling } from './strips.js';
import { meshChunks } from './terrain-mesh.js';

/** The making of one tile's file. */
export interface Job {
  /** Computes the file as it is read. */
  readonly chunks: AsyncIterable<Uint8Array>;
  /** For quantised heights: what turns the integers back into the terrain. */
  readonly sidecar?: Uint8Array<ArrayBuffer>;
  /** The fields of the engine's importer. */
  readonly settings?: Record<string, string | number>;
  /** How many heights lay outside the range, once the chunks have been read. */
  clipped: number;
}

/** A sidecar takes its file's whole name, so that baking hills.json to hills.png cannot overwrite the recipe. */
export function sidecarName(name: string): string {
  return `${name}.json`;
}

function needsRangePass({ map, range, tiled, format }: Request): boolean {
  return map === 'height' && !range && !tiled && rasterFormats.get(format)?.quantised === true;
}

/** The samples that one tile's job computes, for a progress bar. */
export function samplesOf(request: Request): number {
  const { columns, rows } = request.tiles[0].window;
  return columns * rows * (request.detail ** 2 + Number(needsRangePass(request)));
}

async function heightRange(sampling: Sampling, request: Request, window: GridWindow): Promise<Range> {
  if (request.range) return request.range;
  const ends: number[] = [];
  if (needsRangePass(request))
    for await (const ofStrip of finishedStrips(sampling, window, { name: 'measure' })) ends.push(...ofStrip);
  else ends.push(-amplitudeBound(sampling.field), amplitudeBound(sampling.field));
  const [low, high] = rangeOf(ends);
  return [low, high > low ? high : low + Math.max(1, Math.abs(low))];
}

async function rasterJob(format: RasterFormat, request: Request, sampling: Sampling, window: GridWindow): Promise<Job> {
  const map: TerrainMap = maps[request.map];
  const engine: Engine | undefined = request.engine && engines[request.engine];
  const isHeight = request.map === 'height';
  const southFirst = isHeight && engine?.southFirst === true;
  const grid = resolveGrid(sampling.field);
  const { columns, rows } = window;
  const { spacing } = grid;
  const range = map.range ?? (await heightRange(sampling, request, window));
  const corner = [columnX(grid, window.column), rowZ(grid, window.row)] as const;

  const raster: Raster = { columns, rows, channels: map.channels, range, corner, spacing };

  async function* strips(): AsyncIterable<EncodedStrip> {
    const greenDown = engine?.greenDown === true;
    const settings = { format: request.format, raster, map: request.map, greenDown, southFirst };
    const how = { normals: !isHeight, backwards: southFirst };
    for await (const strip of finishedStrips(sampling, window, { name: 'encodeRaster', settings }, how)) {
      if (request.range) job.clipped += strip.heights?.clipped ?? 0;
      yield strip;
    }
  }
  const { time, field } = sampling;
  const description = {
    sidecar: 1,
    size: [columns, rows],
    spacing,
    range,
    corner,
    firstRow: southFirst ? 'south' : 'north',
    window,
    time,
    recipe: field.recipe,
  };
  const job: Job = {
    chunks: format.join(raster, strips()),
    sidecar: isHeight && format.quantised ? writeJson(description) : undefined,
    settings: isHeight
      ? engine?.settings({
          columns,
          rows,
          spacing,
          sharesEdges: request.sharedEdges && request.tiles.length > 1,
          range: format.quantised ? range : undefined,
        })
      : undefined,
    clipped: 0,
  };
  return job;
}

export async function startJob(request: Request, sampling: Sampling, window: GridWindow): Promise<Job> {
  const format = rasterFormats.get(request.format);
  if (!format) return { chunks: meshChunks(request, sampling, window), clipped: 0 };
  return request.detail > 1
    ? rasterJob(format, request, ...refine(sampling, window, request.detail))
    : rasterJob(format, request, sampling, window);
}

/** A sampling's `pace`, which reports the share of `total` samples that is done. */
export function pacingBySamples(pacing: Pacing, total: number): Sampling['pace'] {
  const pace = createPacer(pacing);
  let done = 0;
  return (samples) => pace(Math.min(1, (done += samples) / total));
}
