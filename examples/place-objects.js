// Plants trees on gentle ground and finds where a thrown stone lands, with no GPU.
// The answers lie on the very triangles that the GPU draws for the same recipe, size and time.
import { createField, presets, raycast, sampleNormal, sampleSurface } from 'terrawave';

const field = createField({ ...presets.alpine, grid: { size: 257, extent: 4000 } });

const trees = [];
for (let attempt = 0; trees.length < 20; attempt++) {
  const [x, z] = [0.7548777, 0.5698403].map((step) => 3800 * (((attempt * step) % 1) - 0.5));
  const y = sampleSurface(field, x, z);
  const gentle = sampleNormal(field, x, z)[1] > 0.85;
  if (gentle && y > 0 && y < 400) trees.push([x, y, z]);
}

const stone = raycast(field, [-1500, 1800, 300], [1, -1, -0.2]);

console.log(JSON.stringify({ recipe: field.recipe, trees, stone: stone.point }));
