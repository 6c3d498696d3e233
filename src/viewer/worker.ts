// Work that takes seconds runs here, off the page's thread. tasks.ts is the page's end.
import { messageOf } from '../errors.js';
import { createField } from '../field/field.js';
import { bake, type BakeOptions } from '../io/bake/bake.js';
import type { Recipe } from '../recipe/schema.js';
import type { Rasters } from '../sources/raster/raster.js';
import { measuredSpectrum } from '../verify/spectrum.js';
import { displacedFiles, displacedShape, readDropped, subdivided } from './mesh-work.js';

export type Reply = { done: number } | { result: unknown } | { error: string };

const reply = (message: Reply): void => postMessage(message);

const tasks = {
  readDropped,
  subdivided,
  displacedFiles,
  displacedShape,
  bake: (recipe: Recipe, rasters: Rasters, name: string, options: BakeOptions) =>
    bake(createField(recipe, { rasters }), name, { ...options, onProgress: (done) => reply({ done }) }),
  measuredSpectrum,
};

export type Tasks = typeof tasks;

onmessage = async ({ data: { name, values } }: MessageEvent<{ name: keyof Tasks; values: unknown[] }>) => {
  try {
    reply({ result: await (tasks[name] as (...values: unknown[]) => unknown)(...values) });
  } catch (error) {
    reply({ error: messageOf(error) });
  }
};
