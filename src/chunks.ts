// The `terrawave/chunks` entry point: endless terrain as plain arrays, for any engine. It needs no GPU or DOM.
export type { Chunk } from './chunks/chunk.js';
export { rapierHeightfield, type RapierHeightfield } from './chunks/heightfield.js';
export type { ChunkMesh } from './chunks/mesh.js';
export type { ObjectBatch } from './chunks/objects.js';
export type { ChunkStreamOptions } from './chunks/options.js';
export { ChunkStream, type ChunkChanges } from './chunks/stream.js';
