// The `terrawave/io` entry point: bytes in, bytes out.
export { readRecipe, writeRecipe } from './io/recipe-file.js';
export type { ReadMeshOptions } from './io/mesh/context.js';
export { readMesh, writeMesh } from './io/mesh/formats.js';
export type { Material, Model, NamedFile, Unit } from './io/mesh/model.js';
export { bake, type Baked, type BakeOptions } from './io/bake/bake.js';
export { bakeHeights, type BakeHeightsOptions } from './io/bake/bake-heights.js';
export { readRasters, type ReadSource } from './io/heightmap/gather.js';
export type { Heightmap } from './io/heightmap/heightmap.js';
export { readHeightmap, type ReadHeightmapOptions } from './io/heightmap/read.js';
export { writeScatter } from './io/scatter/formats.js';

declare global {
  // `bake` names this type. The empty one merges with the program's own, where @webgpu/types would clash with TypeScript 6's.
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type
  interface GPUDevice {}
}
