// The `terrawave/three` entry point. It needs three.js, and uses only its public API.
export { rapierHeightfield, type Chunk, type RapierHeightfield } from './chunks.js';
export { Terrain, type TerrainOptions } from './three/terrain.js';
