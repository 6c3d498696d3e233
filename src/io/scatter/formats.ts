import { InputError } from '../../errors.js';
import { show } from '../../recipe/validate.js';
import type { Scattered } from '../../scatter/scatter.js';
import { concatBytes } from '../bytes.js';
import type { LazyFile } from '../mesh/lazy-mesh.js';
import type { NamedFile } from '../mesh/model.js';
import { extensionOf } from '../mesh/names.js';
import { writeCsv, writeJsonList } from './text.js';

type Chunks = Iterable<Uint8Array>;

const writers = new Map<string, (all: readonly Scattered[]) => Chunks | Promise<Chunks>>([
  ['json', writeJsonList],
  ['csv', writeCsv],
  ['glb', async (all) => (await import('./glb.js')).writeInstances(all)],
]);

export const scatterFormats = [...writers.keys()];

/** The file, made as it is read. */
export async function streamScatter(all: readonly Scattered[], name: string): Promise<LazyFile> {
  const write = writers.get(extensionOf(name));
  if (!write)
    throw new InputError(`Cannot tell what to write to ${name}. End its name in .${scatterFormats.join(', .')}.`);
  if (!Array.isArray(all) || !all.every((each?: Partial<Scattered>) => each?.positions instanceof Float64Array))
    throw new InputError(
      `objects is ${show(all)}, and not what scatter(field) returns. Give that list, or a part of it.`,
    );
  return { name, chunks: await write(all) };
}

/**
 * Writes what `scatter` returned as JSON, CSV or an instanced GLB, as the name's extension says.
 *
 * @example
 * const { bytes } = await writeScatter(scatter(field), 'trees.csv');
 */
export async function writeScatter(objects: readonly Scattered[], name: string): Promise<NamedFile> {
  return { name, bytes: concatBytes([...(await streamScatter(objects, name)).chunks]) };
}
