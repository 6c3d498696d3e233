// Ours erodes 1024² cells from a new seed each round. The peer is three.js's TerrainGenerator at that size with its
// defaults, which include thermal erosion. It also builds a mesh, where ours gives heights and normals.
import { amplitudeBound, createField, generateGrid, sampleHeight } from 'terrawave';
import { TerrainGenerator } from 'three/addons/generators/TerrainGenerator.js';
import { erodedLand } from '../eroded-land.js';
import { requireNear, spotChecks } from './contest.js';

const SIZE = 1024;

export function erosion() {
  function ours(seed) {
    const field = createField(erodedLand(seed, SIZE));
    return { field, ...generateGrid(field, { normals: true }) };
  }
  function peer(seed) {
    const generator = new TerrainGenerator({ seed, segments: SIZE - 1 });
    generator.build();
    return generator;
  }
  function check({ field, heights }, generator, round) {
    if (!(generator.parameters.talusPasses > 0 && generator.maxY > generator.minY))
      throw new Error("The peer's land is not eroded.");
    const { extent } = field.recipe.grid;
    for (const vertex of spotChecks(SIZE * SIZE, round)) {
      const [x, z] = [vertex % SIZE, Math.floor(vertex / SIZE)].map((index) => extent * (index / (SIZE - 1) - 0.5));
      requireNear(`Height ${vertex}`, heights[vertex], sampleHeight(field, x, z), 1e-5 * amplitudeBound(field));
    }
  }
  return { ours, peer, check };
}
