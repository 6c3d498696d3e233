// A whole small body, as `--rubble` and the scene `rubble-pile` make it.
import { rounded } from '../../format.js';
import type { RecipeInput } from '../../recipe/schema.js';
import { sphere } from '../asteroid.js';
import { displaceFbm } from '../displace.js';
import type { Geometry } from '../mesh.js';

/** Relief, craters, ponds, boulders and light, for a mesh with this bounding-box diagonal. */
export function rubbleRecipe(diagonal: number): RecipeInput {
  const part = (parts: number): number => rounded(diagonal / parts);
  return {
    version: 1,
    grid: { extent: part(1) },
    layers: [
      {
        kind: 'fbm',
        name: 'hummocks',
        noise: 'gradient',
        wavelength: part(16),
        amplitude: part(260),
        octaves: 9,
        gain: 0.55,
      },
      { kind: 'craters', sizes: [part(60), part(6)], density: 1, exponent: 1.7, depth: 0.24 },
      {
        kind: 'fbm',
        name: 'gravel',
        noise: 'cellular',
        wavelength: part(220),
        amplitude: -part(1400),
        octaves: 3,
        lacunarity: 2.6,
        gain: 0.42,
      },
    ],
    look: {
      palette: {
        stops: [
          { at: 0, color: '#5a5856' },
          { at: 1, color: '#74716e' },
        ],
      },
      sky: 'black',
      dust: 0.6,
      sunAzimuth: 166,
      sunElevation: 25,
      camera: { azimuth: 115, elevation: 10, zoom: 1 },
    },
    body: {
      round: true,
      ponds: { fraction: 0.15, wavelength: part(7.5), calm: 0.8 },
      boulders: { count: 70_000, exponent: 2.5, burial: [0.45, 0.55] },
    },
  };
}

/** That for the shape below, which is seen from its side. */
export function rubblePileRecipe(): RecipeInput {
  const recipe = rubbleRecipe(3.3);
  return { ...recipe, look: { ...recipe.look, sunAzimuth: 232, camera: { azimuth: 185, elevation: 10, zoom: 1.45 } } };
}

/** A coarse body with a large lobe and a small one, about 2.6 long. */
export function rubblePileShape(): Geometry {
  const { positions, indices } = sphere(4);
  const bent = positions.map((value, at) => {
    const along = positions[at - (at % 3)];
    const girth = 0.72 + 0.06 * along - 0.2 * Math.exp(-(((along + 0.35) / 0.25) ** 2));
    return [1.3 * value, 0.9 * girth * value + 0.25 * along ** 2, girth * value][at % 3];
  });
  return displaceFbm({ positions: bent, indices }, { amplitude: 0.16, scale: 0.7, octaves: 2, seed: 9 });
}
