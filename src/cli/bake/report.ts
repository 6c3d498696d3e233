// What `bake` says once its files are written.
import { readFileSync, statSync } from 'node:fs';
import { parse } from 'jsonc-parser';
import { rangeOf } from '../../cpu/range.js';
import type { Field } from '../../field/field.js';
import { materialNames } from '../../field/materials.js';
import { formatTable, rounded } from '../../format.js';
import { mergeSettings, type ImportSettings } from '../../io/bake/engines.js';
import { maps, type TerrainMap } from '../../io/bake/maps.js';
import type { MeshFigures } from '../../io/bake/mesh/mesh-file.js';
import { budgetWarning, describeMeshes, printingNote } from '../../io/bake/mesh/report.js';
import { roundingWarning } from '../../io/bake/mesh/rounding.js';
import { upOf } from '../../io/bake/mesh/settings.js';
import type { BakeRequest } from '../../io/bake/request.js';
import { rasterFormats } from '../../io/raster/formats.js';
import type { Batch, Outcome } from './batch.js';

function listFiles(paths: string[]): string {
  return paths.length > 2 ? `${paths.length} files, ${paths[0]} to ${paths.at(-1)}` : paths.join(' and ');
}

const pathsOf = (outcomes: Outcome[]): string[] => outcomes.map(({ task }) => task.path);
const meshesOf = (outcomes: Outcome[]): MeshFigures[] => outcomes.flatMap(({ mesh }) => mesh ?? []);

/** A warning is left out, since it goes to stderr. */
export function formatSettings(settings: ImportSettings): string {
  const fields = Object.entries(settings).filter(([field]) => field !== 'Warning');
  return formatTable(fields.map(([field, value]) => [`  ${field}`, String(value)]));
}

/** The importer's table for each seed, with the seed's first file. */
function settingsTables(outcomes: Outcome[]): Map<string, string> {
  const bySeed = new Map<number, Map<string, ImportSettings>>();
  for (const { task, settings } of outcomes)
    if (settings)
      bySeed.set(task.seed, (bySeed.get(task.seed) ?? new Map<string, ImportSettings>()).set(task.path, settings));
  return new Map(
    Array.from(bySeed.values(), (byFile) => [formatSettings(mergeSettings(byFile)), [...byFile.keys()][0]]),
  );
}

export function describeOutcomes(request: BakeRequest, outcomes: Outcome[], size: string): string {
  const written = pathsOf(outcomes.filter(({ skipped }) => !skipped));
  const lines = [written.length > 0 ? `Wrote ${listFiles(written)}: ${size}` : 'There was nothing to write.'];
  lines.push(...describeMeshes(request, meshesOf(outcomes.filter(({ skipped }) => !skipped))));
  if (written.length < outcomes.length) lines.push(`Skipped ${outcomes.length - written.length} that were finished.`);
  const tables = settingsTables(outcomes);
  for (const [table, file] of tables)
    lines.push(`Import ${tables.size > 1 ? `${file} ` : ''}into ${request.engine} with:`, table);
  return lines.join('\n');
}

/** For tiles over the amplitude bound, where that wastes more than one of their 16 bits. */
function noteUnusedLevels(
  { tiled, range: given, trueRange, ownRange }: BakeRequest,
  outcomes: Outcome[],
): string | false {
  const [range, reached] = (['range', 'reached'] as const).map((key) =>
    rangeOf(outcomes.flatMap((each) => each[key] ?? [])),
  );
  const share = (reached[1] - reached[0]) / (range[1] - range[0]);
  return (
    tiled &&
    !given &&
    !trueRange &&
    !ownRange &&
    share > 0 &&
    share < 0.5 &&
    `These tiles use ${share < 0.01 ? 'under 1' : Math.round(100 * share)}% of the 16-bit levels, since their range is the amplitude bound. Add --true-range for finer steps.`
  );
}

/** For maps in 16 bits whose range is not plain, since they have no sidecar. */
function noteMapLevels(field: Field, { map, format, detail }: BakeRequest): string | false {
  const { from, range, bits }: TerrainMap = maps[map];
  if (!from || !range || bits || map === 'occlusion' || !rasterFormats.get(format)?.quantised) return false;
  const scale = map === 'curvature' ? detail : 1;
  const [low, high] = (typeof range === 'function' ? range(field) : range).map((end) => rounded(scale * end, 6));
  const span =
    from === 'flow'
      ? `an area of 10^${low} to 10^${high}, by its logarithm`
      : `${low} to ${high}, and any more is clipped`;
  return `Black to white is ${span}. A .npy, .exr or .tif holds the ${map} itself.`;
}

/** Unreal takes any JSON file of an r16's name to state its size. */
function noteUnrealClash({ engine, format, map, tiles }: BakeRequest, outcomes: Outcome[]): string | false {
  if (engine !== 'unreal' || format !== 'r16' || map !== 'height') return false;
  const { columns, rows } = tiles[0].window;
  const statesSize = (path: string): boolean => {
    const { width, height, bpp } = (parse(readFileSync(path, 'utf8')) ?? {}) as Record<string, unknown>;
    return width === columns && height === rows && bpp === 16;
  };
  const clashes = pathsOf(outcomes)
    .map((path) => path.replace(/r16$/i, 'json'))
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile() && !statesSize(path));
  return (
    clashes.length > 0 &&
    `Unreal will look for the height map's size in ${listFiles(clashes)}, and fail to import it. Move one of the two, or bake to .png.`
  );
}

export function notesOn({ field, request, log }: Batch, outcomes: Outcome[]): string[] {
  const clipped = outcomes.reduce((sum, each) => sum + each.clipped, 0);
  const replaced = pathsOf(outcomes.filter(({ replaced }) => replaced));
  const stale = outcomes.flatMap(({ staleSidecars }) => staleSidecars);
  const [x, z] = field.recipe.grid.center;
  const leftovers = log?.leftovers() ?? [];
  return [
    clipped > 0 && `${clipped} heights lay outside --range, and were clipped. Widen it to keep them.`,
    noteUnusedLevels(request, outcomes),
    noteMapLevels(field, request),
    request.map === 'splat' &&
      `Red, green, blue and alpha hold, file by file: ${materialNames(field.recipe).join(', ')}.`,
    replaced.length > 0 && `Replaced ${listFiles(replaced)}, which came from other settings or had been changed.`,
    stale.length > 0 && `Removed ${listFiles(stale)}, which described heights that are now replaced.`,
    leftovers.length > 0 &&
      `The folder also holds ${listFiles(leftovers)}, which these settings are not known to have made. Bake every shard again, or remove what is left over.`,
    ...new Set(outcomes.map(({ settings }) => settings?.Warning)),
    noteUnrealClash(request, outcomes),
    roundingWarning(field, request, 'Centre it with --recenter'),
    request.recenter &&
      `Centred it: add ${(upOf(request, request.format) === 'z' ? [x, -z, 0] : [x, 0, z]).join(', ')} to put it back.`,
    budgetWarning(request, meshesOf(outcomes)),
    printingNote(request),
  ].filter((note) => typeof note === 'string');
}
