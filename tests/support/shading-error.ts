import { createField, sampleHeight } from '../../src/index.js';
import { RASTERS } from './rasters.js';

export const [X, Z, TIME, SIDE, HALF_VIEW, ALTITUDE] = [4e7 + 600, -12e6, 5, 48, 0.02, 600];

const recipeWith = (keys) => ({ version: 1, grid: { size: 65, extent: 256, center: [X, Z] }, ...keys });

/**
 * Draws the normals of a patch 24 wide, far from the origin, on geometry too coarse for a wavelength of 9. Returns the
 * measure of how far they are from those of a recipe with some keys, in levels of 255.
 */
export async function shadingError(run, kind, keys) {
  const camera = { eye: [X, ALTITUDE, Z], yaw: 0, pitch: Math.PI / 2, fieldOfView: 2 * Math.atan(HALF_VIEW), near: 1 };
  const { data, depths } = await run(
    async ({ flight, createScene }, kind, recipe, camera, side, time) => {
      const scene = await createScene(kind, recipe);
      flight.moveWith(scene, camera, 1, time);
      const { data, depths } = await flight.look(scene, camera, side, side, 'normal');
      scene.destroy();
      return { data: [...data], depths: [...depths] };
    },
    kind,
    recipeWith(keys),
    camera,
    SIDE,
    TIME,
  );
  return (against) => {
    const field = createField(recipeWith(against), { rasters: RASTERS });
    const height = (x, z) => sampleHeight(field, x, z, { time: TIME, edge: 0 });
    const errors = depths.map((depth, n) => {
      const [across, down] = [n % SIDE, Math.floor(n / SIDE)].map(
        (at) => HALF_VIEW * depth * ((2 * at + 1) / SIDE - 1),
      );
      const [x, z] = [X + across, Z + down];
      const normal = [height(x - 1e-4, z) - height(x + 1e-4, z), 2e-4, height(x, z - 1e-4) - height(x, z + 1e-4)];
      return Math.max(
        ...normal.map((part, axis) => Math.abs(127.5 * (1 + part / Math.hypot(...normal)) - data[4 * n + axis])),
      );
    });
    // A pixel on a crease may take either side's slope.
    return errors.sort((a, b) => a - b)[Math.floor(0.99 * errors.length)];
  };
}
