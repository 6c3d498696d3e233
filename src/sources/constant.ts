import type { Source } from './source.js';

/** 1 everywhere. A layer's offset is a multiple of it. */
export const constant: Source = {
  kind: { name: 'constant', separable: true, tabled: true },
  wavelength: Infinity,
  peak: 1,
  steepest: 0,
  moving: false,
  rates: [0, 0, 0, 0],
  cellsAt: () => [0, 0, 0],
  travel: () => 0,

  at: () => 1,
  add(_points, _t, scales, sums) {
    for (let n = 0; n < sums.length; n++) sums[n] += scales[n];
  },
  factors: {
    parts: 1,
    perLatticeRow: false,
    over(_xs, _t, [ones]) {
      ones.fill(1);
      return (_z, amplitude, weights) => (weights[0] = amplitude);
    },
  },
};
