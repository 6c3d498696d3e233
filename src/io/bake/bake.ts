import * as z from 'zod';
import { createField, requireField, type Field } from '../../field/field.js';
import type { GridOptions } from '../../field/grid.js';
import type { Pacing } from '../../pacing.js';
import type { RecipeInput } from '../../recipe/schema.js';
import { validate } from '../../recipe/validate.js';
import type { NamedFile } from '../mesh/model.js';
import { concatBytes } from '../bytes.js';
import { isZip, planSet, type Member } from './engine-set.js';
import { mergeSettings, type ImportSettings } from './engines.js';
import { pacingBySamples, startJob, totalSamples } from './job.js';
import type { MeshFigures } from './mesh/mesh-file.js';
import { budgetWarning } from './mesh/report.js';
import { roundingWarning } from './mesh/rounding.js';
import { checkRequest, settingsSchema, type BakeSettings } from './request.js';
import { importOf, objectsOf } from './set-files.js';
import { sidecarName } from './sidecar.js';
import { zipOf } from './zip.js';

export interface BakeOptions extends BakeSettings, Omit<GridOptions, 'window'>, Pacing {
  /** Compute on this device. Default: on the CPU. */
  device?: GPUDevice;
  /** Gives all that the `engine`'s landscape takes, in one archive if the name ends in .zip. Default false. */
  set?: boolean;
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
  set: z.boolean().optional(),
  ...Object.fromEntries(OTHER_OPTIONS.map((name) => [name, z.unknown().optional()])),
});

export interface Baked {
  /** Each tile's file, followed by its sidecar if it has one. */
  files: NamedFile[];
  /** With an `engine`: the fields of its importer, and what to put in them. */
  settings?: Record<string, string | number>;
  /** For a mesh: what each of `files` came to. */
  meshes?: MeshFigures[];
}

/** The files of some maps, and by file any settings for an importer. */
async function bakeMembers(
  members: readonly Member[],
  options: BakeOptions,
): Promise<{ files: NamedFile[]; settings: Map<string, ImportSettings>; meshes: MeshFigures[] }> {
  const samples = members.reduce((sum, { request }) => sum + totalSamples(request, request.tiles.length, 1), 0);
  const pace = pacingBySamples(options, samples);
  const files: NamedFile[] = [];
  const meshes: MeshFigures[] = [];
  const settings = new Map<string, ImportSettings>();
  for (const { field, request } of members) {
    const sampling = { field, time: request.time, device: options.device, pace };
    for (const tile of request.tiles) {
      const job = await startJob(request, sampling, tile);
      const chunks: Uint8Array[] = [];
      for await (const chunk of job.chunks) chunks.push(chunk);
      const file = { name: request.stem + tile.suffix + request.extension, bytes: concatBytes(chunks) };
      files.push(file, ...(job.sidecar ? [{ name: sidecarName(file.name), bytes: job.sidecar }] : []));
      if (job.settings) settings.set(file.name, job.settings);
      if (job.mesh) meshes.push(job.mesh);
    }
  }
  return { files, settings, meshes };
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
  } = options;
  // The sidecar holds this recipe, so it alone gives the file again.
  const baking = createField({ ...recipe, grid: { size, extent, center }, gate } as RecipeInput, field);
  if (options.set) {
    const set = planSet(baking, name, options);
    const objects = await objectsOf(set);
    const rasters = await bakeMembers(set.members, options);
    const { file, settings } = importOf(set, objects, rasters.settings);
    const files = [...rasters.files, ...objects, file];
    return { files: isZip(name) ? [zipOf(name, files)] : files, settings };
  }
  const request = checkRequest(baking, name, options);
  const { files, settings, meshes } = await bakeMembers([{ field: baking, request }], options);
  const warnings = [
    roundingWarning(baking, request, 'Centre it with the option recenter'),
    budgetWarning(request, meshes),
  ].filter((each) => each !== undefined);
  if (warnings.length > 0) files[0] = { ...files[0], warnings };
  return {
    files,
    settings: settings.size > 0 ? mergeSettings(settings) : undefined,
    ...(meshes.length > 0 && { meshes }),
  };
}
