import * as z from 'zod';
import { createField, requireField, type Field } from '../../field/field.js';
import type { GridOptions } from '../../field/grid.js';
import type { Pacing } from '../../pacing.js';
import type { RecipeInput } from '../../recipe/schema.js';
import { validate } from '../../recipe/validate.js';
import type { NamedFile } from '../mesh/model.js';
import { concatBytes } from '../bytes.js';
import { mergeSettings, type ImportSettings } from './engines.js';
import { pacingBySamples, startJob, totalSamples } from './job.js';
import { roundingWarning } from './mesh-origin.js';
import { checkRequest, settingsSchema, type BakeSettings } from './request.js';
import { sidecarName } from './sidecar.js';

export interface BakeOptions extends BakeSettings, Omit<GridOptions, 'window'>, Pacing {
  /** Compute on this device. Default: on the CPU. */
  device?: GPUDevice;
}

/** Only the names of these are checked here, so that a misspelt one is not passed over. */
const OTHER_OPTIONS = [
  'size',
  'extent',
  'center',
  'gate',
  'device',
  'onProgress',
  'signal',
] as const satisfies (keyof BakeOptions)[];
const optionsSchema = z.strictObject({
  ...settingsSchema.shape,
  ...Object.fromEntries(OTHER_OPTIONS.map((name) => [name, z.unknown().optional()])),
});

export interface Baked {
  /** Each tile's file, followed by its sidecar if it has one. */
  files: NamedFile[];
  /** With an `engine`: the fields of its importer, and what to put in them. */
  settings?: Record<string, string | number>;
}

/**
 * Exports a terrain in the format that the name's extension gives. The files are returned in memory; the command line
 * streams the same bytes to disk.
 *
 * @example
 * const { files, settings } = await bake(field, 'hills.png', { engine: 'unreal', size: 1009 });
 */
export async function bake(field: Field, name: string, options: BakeOptions = {}): Promise<Baked> {
  requireField(field);
  validate(optionsSchema, options, 'the options');
  const { recipe } = field;
  const {
    size = recipe.grid.size,
    extent = recipe.grid.extent,
    center = recipe.grid.center,
    gate = recipe.gate,
    device,
  } = options;
  // The sidecar holds this recipe, so it alone gives the file again.
  const baking = createField({ ...recipe, grid: { size, extent, center }, gate } as RecipeInput, field);
  const request = checkRequest(baking, name, options);
  const sampling = {
    field: baking,
    time: request.time,
    device,
    pace: pacingBySamples(options, totalSamples(request, request.tiles.length, 1)),
  };
  const files: NamedFile[] = [];
  const settings = new Map<string, ImportSettings>();
  for (const tile of request.tiles) {
    const job = await startJob(request, sampling, tile);
    const chunks: Uint8Array[] = [];
    for await (const chunk of job.chunks) chunks.push(chunk);
    const file = { name: request.stem + tile.suffix + request.extension, bytes: concatBytes(chunks) };
    files.push(file, ...(job.sidecar ? [{ name: sidecarName(file.name), bytes: job.sidecar }] : []));
    if (job.settings) settings.set(file.name, job.settings);
  }
  const warning = roundingWarning(baking, request, 'Centre it with the option recenter');
  if (warning) files[0] = { ...files[0], warnings: [warning] };
  return { files, settings: settings.size > 0 ? mergeSettings(settings) : undefined };
}
