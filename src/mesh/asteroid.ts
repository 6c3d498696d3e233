import { displaceFbm } from './displace.js';
import { spectrumRecipe } from './spectrum.js';
import { subdivide } from './subdivide.js';
import type { Geometry } from './mesh.js';

export const asteroidRecipe = spectrumRecipe(
  {
    wavelengths: [0.5, 0.24, 0.12, 0.06, 0.03, 0.015, 0.0075, 0.00375],
    amplitudes: [0.1, 0.05, 0.022, 0.011, 0.0055, 0.0028, 0.0014, 0.0007],
  },
  'gradient',
);

/** A closed mesh with vertices on the unit sphere, and 8 × 4^levels faces. */
export function sphere(levels: number): Geometry {
  let mesh: Geometry = {
    positions: Float64Array.of(1, 0, 0, -1, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 1, 0, 0, -1),
    indices: Uint32Array.of(0, 2, 4, 2, 1, 4, 1, 3, 4, 3, 0, 4, 2, 0, 5, 1, 2, 5, 3, 1, 5, 0, 3, 5),
  };
  for (let level = 0; level < levels; level++) {
    const { positions, indices } = subdivide(mesh);
    const radius = (at: number): number => Math.hypot(positions[at], positions[at + 1], positions[at + 2]);
    mesh = { positions: positions.map((value, at) => value / radius(at - (at % 3))), indices };
  }
  return mesh;
}

/** A smooth body with two unequal lobes, about 2.6 long. */
export function asteroidShape(): Geometry {
  const { positions, indices } = sphere(5);
  const stretched = positions.map((value, at) => {
    const along = positions[at - (at % 3)];
    const girth = 0.86 - 0.1 * along - 0.24 * Math.exp(-(((along - 0.25) / 0.3) ** 2));
    return [1.3 * value, 0.92 * girth * value - 0.18 * along ** 2, girth * value][at % 3];
  });
  return displaceFbm({ positions: stretched, indices }, { amplitude: 0.12, scale: 0.9, octaves: 2, seed: 4 });
}
