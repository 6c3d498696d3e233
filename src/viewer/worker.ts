// Work that takes seconds runs here, off the page's thread. tasks.ts is the page's end.
import { messageOf } from '../errors.js';
import { createField } from '../field/field.js';
import { bake, type BakeOptions } from '../io/bake/bake.js';
import { outlinedFaces } from '../mesh/repair/faces.js';
import type { Recipe } from '../recipe/schema.js';
import type { Rasters } from '../sources/raster/raster.js';
import { measuredSpectrum } from '../verify/spectrum.js';
import { readMap } from './maps/map-work.js';
import type { OpenMap } from './maps/open-map.js';
import { displacedFiles, displacedShape, readDropped, subdivided } from './mesh-work.js';

export type Reply = { done: number } | { result: unknown } | { error: string };

const reply = (message: Reply, transfer: Transferable[] = []): void => postMessage(message, { transfer });

const tasks = {
  readDropped,
  readMap,
  subdivided,
  displacedFiles,
  displacedShape,
  outlinedFaces,
  bake: (recipe: Recipe, rasters: Rasters, name: string, options: BakeOptions) =>
    bake(createField(recipe, { rasters }), name, { ...options, onProgress: (done) => reply({ done }) }),
  measuredSpectrum,
};

export type Tasks = typeof tasks;

onmessage = async ({ data: { name, values } }: MessageEvent<{ name: keyof Tasks; values: unknown[] }>) => {
  try {
    const result = await (tasks[name] as (...values: unknown[]) => unknown)(...values);
    // A map's samples may take hundreds of megabytes, so they are handed over and not copied.
    reply({ result }, name === 'readMap' ? [(result as OpenMap).raster.samples.buffer] : []);
  } catch (error) {
    reply({ error: messageOf(error) });
  }
};
