import { fbm, recipeOf } from './recipes.js';

/** Hills of about ±6, on a grid with a spacing of 1. The gate leaves their shading nothing to add. */
export const paintedHills = (rest) =>
  recipeOf([fbm('gradient', { wavelength: 30, amplitude: 12, octaves: 2 })], {
    grid: { size: 65, extent: 64, center: [300, -200] },
    ...rest,
  });

/** Every kind of mask that needs no erosion, around the middle of `paintedHills`. */
export const MATERIALS = [
  { name: 'base', color: '#204080' },
  { name: 'patches', color: '#c02020', mask: { noise: 'gradient', wavelength: 14, threshold: 0.2 } },
  { name: 'steep', color: '#e0e020', mask: { slope: [28, 90], feather: 4, length: 1.5 } },
  { name: 'high', color: '#ffffff', mask: { height: [3, 900] } },
  {
    name: 'ridges',
    color: '#20c0c0',
    mask: [
      { curvature: [0.05, 9], length: 2 },
      { height: [-1, 900], invert: true },
    ],
  },
  { name: 'disc', color: '#000000', mask: { radius: 7, center: [285, -215], range: [0, 0.8] } },
  {
    name: 'old field',
    color: '#20c020',
    mask: {
      polygon: [
        [310, -190],
        [328, -192],
        [320, -172],
      ],
    },
  },
  { name: 'image', color: '#c020c0', mask: { source: 'grey', extent: 24, center: [284, -184] } },
];
