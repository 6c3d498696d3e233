// The presets whose landforms are placed one by one. Their lengths are in metres.
import { palettes } from './palettes.js';
import type { RecipeInput } from './schema.js';

export const volcanicIsland: RecipeInput = {
  version: 1,
  seed: 3,
  grid: { size: 1024, extent: 5600 },
  layers: [
    { kind: 'level', name: 'sea bed', height: -600 },
    {
      kind: 'level',
      name: 'island',
      height: 50,
      blend: 'replace',
      warp: { wavelength: 900, amplitude: 200, octaves: 3 },
      mask: {
        polygon: [
          [-1350, -250],
          [-700, -950],
          [300, -1350],
          [1200, -1250],
          [1450, -300],
          [1150, 750],
          [450, 1150],
          [-500, 1200],
          [-1250, 650],
        ],
        feather: 1150,
      },
    },
    {
      kind: 'stamp',
      name: 'volcano',
      shape: 'volcano',
      center: [650, -600],
      radius: 1350,
      height: 620,
      warp: { wavelength: 420, amplitude: 38, octaves: 3 },
    },
    {
      kind: 'fbm',
      name: 'hills',
      noise: 'gradient',
      wavelength: 620,
      amplitude: 150,
      octaves: 10,
      gain: 0.5,
      shape: 'ridged',
      damping: 0.5,
      offset: 30,
      warp: { wavelength: 600, amplitude: 70 },
      mask: { height: [55, 520], feather: 170, range: [0.12, 1] },
    },
    {
      kind: 'level',
      name: 'bay',
      height: -22,
      blend: 'min',
      warp: { wavelength: 420, amplitude: 70, octaves: 3 },
      mask: { center: [-350, 1280], radius: 170, feather: 600 },
    },
    {
      kind: 'path',
      name: 'valley',
      points: [
        [400, null, -330],
        [190, 120, -20],
        [20, 45, 270],
        [-170, 14, 560],
        [-330, -4, 950],
      ],
      width: 30,
      falloff: 200,
      descend: true,
      blend: 'min',
      warp: { wavelength: 330, amplitude: 45, octaves: 2 },
    },
    {
      kind: 'level',
      name: 'town site',
      height: 42,
      blend: 'replace',
      mask: {
        polygon: [
          [330, 720],
          [680, 640],
          [760, 900],
          [400, 1000],
        ],
        feather: 110,
      },
    },
    {
      kind: 'path',
      name: 'road',
      points: [
        [-1200, 40, 300],
        [-800, 60, 520],
        [-400, 45, 420],
        [-60, 34, 480],
        [200, 42, 700],
        [420, 42, 820],
      ],
      width: 20,
      falloff: 45,
    },
  ],
  look: {
    palette: 'tropical',
    sky: 'day',
    sunAzimuth: 250,
    sunElevation: 24,
    haze: 0.18,
    clouds: 0.45,
    water: { color: '#063c66', endless: true },
    camera: { azimuth: 190, elevation: 27, zoom: 2.25 },
  },
  scatter: [
    {
      name: 'rain forest',
      spacing: 13,
      size: 17,
      color: '#335424',
      mask: [
        { height: [75, 330], feather: 25 },
        { slope: [0, 38], feather: 8 },
        { noise: 'gradient', wavelength: 420, threshold: -0.3, softness: 0.25 },
      ],
    },
    {
      name: 'palm',
      spacing: 11,
      size: 15,
      mask: [
        { height: [5, 22], feather: 5 },
        { slope: [0, 24], feather: 8 },
        { noise: 'gradient', wavelength: 170, threshold: -0.1 },
      ],
    },
  ],
};

/** Craters of one size and smaller, all over the land. */
function craters(name: string, radius: number, spacing: number, depth: number): RecipeInput['layers'][number] {
  return { kind: 'stamp', name, shape: 'crater', radius, spacing, height: depth * radius, variation: 0.6 };
}

export const moon: RecipeInput = {
  version: 1,
  seed: 4,
  grid: { size: 1024, extent: 12000 },
  layers: [
    { kind: 'fbm', name: 'highlands', noise: 'gradient', wavelength: 4200, amplitude: 380, octaves: 12, gain: 0.45 },
    craters('old craters', 1500, 2700, 0.13),
    {
      kind: 'level',
      name: 'lava plain',
      height: -40,
      blend: 'max',
      mask: { center: [-2500, 2500], radius: 3500, feather: 3000, range: [0, 0.92] },
    },
    {
      kind: 'stamp',
      name: 'great crater',
      shape: 'crater',
      center: [1500, -1200],
      radius: 3400,
      height: 620,
      warp: { wavelength: 900, amplitude: 75, octaves: 3 },
    },
    {
      kind: 'stamp',
      name: 'central peak',
      center: [1500, -1200],
      radius: 520,
      height: 260,
      warp: { wavelength: 380, amplitude: 110, octaves: 3 },
    },
    craters('craters', 520, 1250, 0.19),
    craters('small craters', 170, 400, 0.17),
    craters('pits', 55, 130, 0.15),
    craters('dents', 16, 40, 0.13),
  ],
  look: {
    palette: { ...palettes.regolith, mottle: 0.4 },
    sky: 'space',
    sunAzimuth: 260,
    sunElevation: 19,
    haze: 0,
    camera: { azimuth: 170, elevation: 30, zoom: 2.1 },
  },
};
