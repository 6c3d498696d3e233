import * as z from 'zod';
import { createField, requireField, type Field } from '../../field/field.js';
import type { GridOptions } from '../../field/grid.js';
import type { Pacing } from '../../pacing.js';
import type { RecipeInput } from '../../recipe/schema.js';
import { validate } from '../../recipe/validate.js';
import { collectBytes } from '../bytes.js';
import type { NamedFile } from '../mesh/model.js';
import { sidecarName } from '../paths.js';
import { planSet, type Member } from './engine-set.js';
import { mergeSettings, type ImportSettings } from './engines.js';
import { startJob } from './job.js';
import type { MeshFigures } from './mesh/mesh-file.js';
import { budgetWarning } from './mesh/report.js';
import { roundingWarning } from './mesh/rounding.js';
import { pacingBySamples, totalSamples } from './progress.js';
import { checkRequest } from './request.js';
import { importOf, objectsOf } from './set-files.js';
import { settingsSchema, type BakeSettings } from './settings.js';
import { isZip, zipOf } from './zip.js';

export interface BakeOptions extends BakeSettings, Omit<GridOptions, 'window'>, Pacing {
  /** Compute on this device. Default: on the CPU. */
  device?: GPUDevice;
  /** Gives all that the `engine`'s landscape takes, in one archive if the name ends in .zip. Default false. */
  set?: boolean;
}

/** Only the name of such an option is checked here, so that a misspelt one is not passed over. */
const anything = z.unknown().optional();
export const optionsSchema = z.strictObject({
  ...settingsSchema.shape,
  set: z.boolean().optional(),
  ...{ size: anything, extent: anything, center: anything, gate: anything },
  ...{ device: anything, onProgress: anything, signal: anything },
} satisfies Record<keyof BakeOptions, z.ZodType>);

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
      const file = { name: request.stem + tile.suffix + request.extension, bytes: await collectBytes(job.chunks) };
      files.push(file, ...(job.sidecar ? [{ name: sidecarName(file.name), bytes: job.sidecar }] : []));
      if (job.settings) settings.set(file.name, job.settings);
      if (job.mesh) meshes.push(job.mesh);
    }
  }
  return { files, settings, meshes };
}

/** Bakes the recipe's own grid. `edited` is that of `BakeRequest`. */
export async function bakeField(field: Field, name: string, options: BakeOptions, edited = false): Promise<Baked> {
  options.signal?.throwIfAborted();
  if (options.set) {
    const set = planSet(field, name, options);
    const objects = await objectsOf(set);
    const rasters = await bakeMembers(
      set.members.map((member) => ({ ...member, request: { ...member.request, edited } })),
      options,
    );
    const { file, settings } = importOf(set, objects, rasters.settings);
    const files = [...rasters.files, ...objects, file];
    return { files: isZip(name) ? [zipOf(name, files)] : files, settings };
  }
  const request = { ...checkRequest(field, name, options), edited };
  const { files, settings, meshes } = await bakeMembers([{ field, request }], options);
  const warnings = [
    roundingWarning(field, request, 'Centre it with the option recenter'),
    budgetWarning(request, meshes),
  ].filter((each) => each !== undefined);
  if (warnings.length > 0) files[0] = { ...files[0], warnings };
  return {
    files,
    settings: settings.size > 0 ? mergeSettings(settings) : undefined,
    ...(meshes.length > 0 && { meshes }),
  };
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
  return bakeField(baking, name, options);
}
