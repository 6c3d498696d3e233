// Work that takes seconds runs here, off the page's thread. tasks.ts is the page's end.
import dracoWasmUrl from 'draco3dgltf/draco_decoder_gltf.wasm?url';
import { blaming, messageOf } from '../errors.js';
import { createField } from '../field/field.js';
import type { Grid } from '../field/grid.js';
import { bake, type BakeOptions } from '../io/bake/bake.js';
import { readMesh, writeMesh } from '../io/mesh/formats.js';
import { requireMeshSize } from '../io/mesh/limits.js';
import type { Model } from '../io/mesh/model.js';
import { displaceField } from '../mesh/displace.js';
import { checkMesh } from '../mesh/mesh.js';
import { packRings } from '../mesh/rings.js';
import { subdivide } from '../mesh/subdivide.js';
import { areaOf, edgeForFaces } from '../mesh/info.js';
import type { Recipe } from '../recipe/schema.js';
import { measureSpectrum } from '../verify/spectrum.js';

export interface Refining {
  /** 0 leaves the mesh as it is. */
  readonly targetEdge: number;
  readonly onlyMissing: boolean;
}

export type Reply = { done: number } | { result: unknown } | { error: string };

const reply = (message: Reply): void => postMessage(message);

function refine(model: Model, { targetEdge, onlyMissing }: Refining): ReturnType<typeof subdivide<Model>> {
  return subdivide(model, { targetEdge: targetEdge || undefined, levels: 0, sourceEdge: onlyMissing, weld: true });
}

const tasks = {
  /** `others` came with it, and may be its materials, buffers or textures. */
  async read(file: File, others: File[]) {
    const bytesOf = async (each: File | undefined): Promise<Uint8Array | undefined> =>
      each && new Uint8Array(await each.arrayBuffer());
    const readFile = (path: string): Promise<Uint8Array | undefined> =>
      bytesOf(others.find(({ name }) => name === path.split('/').at(-1)));
    blaming(file.name, () => requireMeshSize(file.size));
    return readMesh(new Uint8Array(await file.arrayBuffer()), file.name, { readFile, dracoWasmUrl });
  },
  /** With no target edge, one is chosen that gives about `faces`. */
  prepare(model: Model, { targetEdge, onlyMissing }: Partial<Refining>, faces: number) {
    const refining = {
      targetEdge: targetEdge ?? edgeForFaces(areaOf(checkMesh(model)), faces),
      onlyMissing: onlyMissing ?? false,
    };
    const fine = refine(model, refining);
    return { refining, rings: packRings(fine, { weld: true, sourceEdge: fine.sourceEdge }) };
  },
  displace(model: Model, refining: Refining, recipe: Recipe, time: number, name: string) {
    const { sourceEdge, ...fine } = refine(model, refining);
    return writeMesh(displaceField(fine, createField(recipe), { weld: true, sourceEdge, time }), name);
  },
  bake: (recipe: Recipe, name: string, options: BakeOptions) =>
    bake(createField(recipe), name, { ...options, onProgress: (done) => reply({ done }) }),
  spectrum: (recipe: Recipe, grid: Grid, heights: Float32Array) => measureSpectrum(createField(recipe), grid, heights),
};

export type Tasks = typeof tasks;

onmessage = async ({ data: { name, values } }: MessageEvent<{ name: keyof Tasks; values: unknown[] }>) => {
  try {
    reply({ result: await (tasks[name] as (...values: unknown[]) => unknown)(...values) });
  } catch (error) {
    reply({ error: messageOf(error) });
  }
};
