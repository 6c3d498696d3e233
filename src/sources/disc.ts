import { heldNear } from './frame.js';
import type { Source, SourceKind } from './source.js';

const KIND: SourceKind = { name: 'disc', tabled: true };

/** 1 − distance / radius, about a centre in x and z. It serves as a mask, which holds it within ±1. */
export function disc(radius: number, [centerX, centerZ]: readonly [number, number]): Source {
  return {
    kind: KIND,
    wavelength: radius,
    peak: 1,
    steepest: 1,
    // A disc that is too small for the mesh leaves what lies outside it.
    rest: -1,
    moving: false,
    rates: [1 / radius, 0, 0, 1 / radius],
    cellsAt: (x, _, z) => [heldNear((x - centerX) / radius), 0, heldNear((z - centerZ) / radius)],
    travel: () => 0,

    at: (x, _, z) => 1 - Math.hypot(x - centerX, z - centerZ) / radius,
    add({ xs, zs }, _, scales, sums) {
      const perRadius = 1 / radius;
      for (let n = 0; n < sums.length; n++) {
        const x = xs[n] - centerX;
        const z = zs[n] - centerZ;
        sums[n] += scales[n] * (1 - Math.sqrt(x * x + z * z) * perRadius);
      }
    },
  };
}
