import { HEIGHT, WIDTH } from '../../src/bench/studio.js';
import { createField } from '../../src/field/field.js';
import { GridSurface } from '../../src/render/grid/surface.js';
import { snapshot } from '../../src/render/snapshot.js';

/** In levels of 255, averaged over the picture. Dither alone accounts for about a third of one. */
const MOST_COLOR_DIFFERENCE = 1;

export function colorDifference(a, b) {
  let sum = 0;
  for (let at = 0; at < a.data.length; at++) if (at % 4 < 3) sum += Math.abs(a.data[at] - b.data[at]);
  return sum / (3 * a.width * a.height);
}

export function requireAlike(what, a, b) {
  const difference = colorDifference(a, b);
  if (!(difference <= MOST_COLOR_DIFFERENCE)) throw new Error(`${what} differ by ${difference} levels on average.`);
  return difference;
}

/** Our picture of a peer's own heights and normals, without the block that ours sits on, or detail in the shading. */
export async function drawAsOurs(output, scene, [heights, normals]) {
  const { columns, rows, spacing } = scene.grid;
  const { modes, setting, home } = scene;
  const field = createField({ ...scene.field.recipe, layers: [], curve: undefined });
  const contents = { ...scene.grid.contents, field };
  const surface = new GridSurface(output, { heights, normals, columns, rows, spacing });
  surface.chunks.everyTriangle = true;
  const draw = (painter) => surface.draw(painter, contents, 1e9);
  const borrowed = { field, modes, setting, home, isStale: () => false, draw };
  const picture = await snapshot(output, borrowed, { width: WIDTH, height: HEIGHT });
  surface.destroy();
  return picture;
}
