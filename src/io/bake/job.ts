import { rangeOf, type Range } from '../../cpu/range.js';
import { columnX, resolveGrid, rowZ, type GridWindow } from '../../field/grid.js';
import { rasterFormats } from '../raster/formats.js';
import type { EncodedStrip, RasterLayout, RasterFormat } from '../raster/raster.js';
import { engines, type Engine, type ImportSettings } from './engines.js';
import { placeOnEarth } from './from-heightmap.js';
import { heightRange, needsRangePass, trueRangeOf } from './height-range.js';
import { maps, type TerrainMap } from './maps.js';
import { meshFileOf, type MeshFigures } from './mesh/mesh-file.js';
import { meshSettingsOf } from './mesh/settings.js';
import { holdsLevels, type BakeRequest } from './request.js';
import { writeSidecar } from './sidecar.js';
import { finishedStrips, refine, type Sampling } from './strips.js';
import type { Tile } from './tiling.js';

/** The making of one tile's file. */
export interface Job {
  /** Computes the file as it is read. */
  readonly chunks: AsyncIterable<Uint8Array>;
  /** For 16-bit heights: what turns the integers back into the terrain. */
  readonly sidecar?: Uint8Array<ArrayBuffer>;
  /** For 16-bit heights: what the lowest and highest integer stand for. */
  readonly range?: Range;
  readonly settings?: ImportSettings;
  /** How many heights lay outside the range, once the chunks have been read. */
  clipped: number;
  /** For 16-bit heights over a range that is not the true one: the lowest and highest, once the chunks have been read. */
  reached?: Range;
  /** For a mesh, once the chunks have been read. */
  mesh?: MeshFigures;
}

async function rasterJob(
  format: RasterFormat,
  request: BakeRequest,
  part: Tile['part'],
  sampling: Sampling,
  window: GridWindow,
): Promise<Job> {
  const map: TerrainMap = maps[request.map];
  const engine: Engine | undefined = request.engine && engines[request.engine];
  const isHeight = request.map === 'height';
  const southFirst = isHeight && engine?.southFirst === true;
  const grid = resolveGrid(sampling.field);
  const { columns, rows } = window;
  const { spacing } = grid;
  const range =
    (typeof map.range === 'function' ? map.range(sampling.field) : map.range) ?? (await heightRange(sampling, request));
  const corner = [columnX(grid, window.column), rowZ(grid, window.row)] as const;
  const place = placeOnEarth(sampling.field, corner, spacing);
  const raster: RasterLayout = { columns, rows, channels: map.channels, bits: map.bits, range, corner, spacing, place };

  async function* strips(): AsyncIterable<EncodedStrip> {
    const greenDown = engine?.greenDown === true;
    const checksFit = holdsLevels(request) && !needsRangePass(request);
    const settings = { format: request.format, raster, map: request.map, greenDown, southFirst, checksFit };
    const how = { normals: !isHeight && !map.from, map: map.from, part, backwards: southFirst };
    for await (const strip of finishedStrips(sampling, window, { name: 'encodeRaster', settings }, how)) {
      if (request.range) job.clipped += strip.heights?.clipped ?? 0;
      if (strip.heights) job.reached = rangeOf([...(job.reached ?? []), ...strip.heights.reached]);
      yield strip;
    }
  }
  const { time, field } = sampling;
  const recipe = request.edited ? undefined : field.recipe;
  const firstRow = southFirst ? 'south' : 'north';
  const job: Job = {
    chunks: format.join(raster, strips()),
    ...(holdsLevels(request) && { sidecar: writeSidecar(raster, { firstRow, window, time, recipe }), range }),
    settings: isHeight
      ? engine?.settings({
          ...window,
          format: request.format,
          spacing,
          range: format.quantised ? range : undefined,
          whole: request.size,
          tiles: request.counts,
          sharesEdges: request.sharedEdges && request.tiles.length > 1,
        })
      : undefined,
    clipped: 0,
  };
  return job;
}

function meshJob(request: BakeRequest, sampling: Sampling, window: GridWindow, makeMesh: typeof meshFileOf): Job {
  const { format, detail, recenter, tiled } = request;
  async function* chunks(): AsyncIterable<Uint8Array> {
    const lowest = needsRangePass(request) ? (await trueRangeOf(sampling))[0] : undefined;
    const file = await makeMesh(sampling, {
      ...meshSettingsOf(request),
      format,
      detail,
      recenter,
      tiled,
      window,
      lowest,
    });
    job.mesh = file.figures;
    yield* file.chunks;
  }
  const job: Job = { chunks: chunks(), clipped: 0 };
  return job;
}

/** `makeMesh` lets a caller have a mesh's file made on another thread. */
export async function startJob(
  request: BakeRequest,
  sampling: Sampling,
  { window, part }: Tile,
  makeMesh = meshFileOf,
): Promise<Job> {
  const format = rasterFormats.get(request.format);
  if (!format) return meshJob(request, sampling, window, makeMesh);
  return request.detail > 1
    ? rasterJob(format, request, part, ...refine(sampling, window, request.detail))
    : rasterJob(format, request, part, sampling, window);
}
