import { realpath, stat } from 'node:fs/promises';
import { dirname, join, sep } from 'node:path';
import { isMeshName, readerFor, readMesh } from '../io/mesh/formats.js';
import { requireMeshSize } from '../io/mesh/limits.js';
import type { Model } from '../io/mesh/model.js';
import { isMeshScene, meshSceneNames, meshScenes } from '../mesh/scenes.js';
import { readInput } from './input-files.js';
import { printNote, showStep } from './progress.js';

export const MESH_HELP = `an STL, OBJ, PLY, glTF, GLB or 3MF file, or a generated shape: ${meshSceneNames.join(', ')}`;

export function isMeshArgument(source: string): boolean {
  return isMeshScene(source) || isMeshName(source);
}

/** Where a file that a mesh names really is, unless a link leads out of the mesh's folder. */
async function findCompanion(mesh: string, path: string): Promise<string | undefined> {
  try {
    const folder = await realpath(dirname(mesh));
    const file = await realpath(join(folder, path));
    return file.startsWith(join(folder, sep)) && (await stat(file)).isFile() ? file : undefined;
  } catch {
    // The reader warns of a missing file, or refuses if it cannot do without.
    return undefined;
  }
}

export async function loadMesh(source: string): Promise<Model> {
  if (isMeshScene(source)) return meshScenes[source].shape();
  // The name is checked first, so that a large file of another format is called that.
  readerFor(source);
  showStep('Reading');
  const model = await readMesh(await readInput(source, requireMeshSize), source, {
    async readFile(path) {
      const file = await findCompanion(source, path);
      return file === undefined ? undefined : readInput(file, requireMeshSize);
    },
  });
  for (const warning of model.warnings ?? []) printNote(`${source}: ${warning}`);
  return model;
}
