import { InputError } from '../errors.js';
import { badlands, mountains, volcano } from './eroded-landscapes.js';
import { alpine, canyons, dunes, islands, ocean } from './landscapes.js';
import { palettes } from './palettes.js';
import type { RecipeInput } from './schema.js';
import { moon, volcanicIsland } from './shaped-landscapes.js';
import { show, suggest } from './validate.js';

const highlands: RecipeInput = {
  version: 1,
  seed: 7,
  grid: { size: 1024, extent: 1023 },
  layers: [
    {
      kind: 'fbm',
      noise: 'gradient',
      wavelength: 300,
      amplitude: 150,
      octaves: 11,
      gain: 0.45,
      speed: 4,
      mask: { noise: 'gradient', wavelength: 520, range: [-0.3, 1.6] },
    },
    { kind: 'spectrum', noise: 'value', wavelengths: [480, 210], amplitudes: [40, 12], speed: 2 },
    {
      kind: 'waves',
      waves: [
        { amplitude: 7, frequency: [0.0031, 0.0017], speed: 0.05 },
        { amplitude: 3, frequency: [-0.0022, 0.0054], phase: 2, speed: 0.07 },
      ],
    },
  ],
};

/** The AdditiveWaves3D program's defaults. Its speeds are in radians and ours in turns, hence each 2π. */
const additiveWaves: RecipeInput = {
  version: 1,
  timeScale: 0.3 / (2 * Math.PI),
  grid: { size: 96, extent: 6 },
  layers: [
    { kind: 'waves', count: 4 },
    {
      kind: 'fbm',
      wavelength: 1 / 0.6,
      amplitude: 0.4 / 1.875,
      octaves: 3,
      lacunarity: 2.07,
      speed: (0.2 * 2 * Math.PI) / 0.6,
    },
  ],
  // Its slopes reach 8, so they are darkened less than usual.
  look: {
    palette: { ...palettes.ice, darkening: 0.06 },
    occlusion: false,
    shadows: false,
    camera: { elevation: 42, zoom: 0.85 },
  },
};

// The two terrains of Sam Lecuyer's post on octaves.
const octaves: RecipeInput = {
  version: 1,
  grid: { size: 1024, extent: 500 },
  layers: [{ kind: 'fbm', noise: 'perlin2002', wavelength: 100, amplitude: 50, octaves: 8 }],
};

const plainsAndMountains: RecipeInput = {
  version: 1,
  grid: { size: 1024, extent: 500 },
  layers: [
    {
      kind: 'fbm',
      noise: 'perlin2002',
      wavelength: 100,
      amplitude: 150,
      octaves: 8,
      mask: { noise: 'perlin2002', wavelength: 200, range: [-1, 1] },
    },
  ],
};

/** Ready-made recipes, by name. */
export const presets = {
  alpine,
  islands,
  dunes,
  canyons,
  ocean,
  mountains,
  volcano,
  badlands,
  'volcanic-island': volcanicIsland,
  moon,
  highlands,
  'additive-waves': additiveWaves,
  octaves,
  'plains-and-mountains': plainsAndMountains,
};

export type PresetName = keyof typeof presets;

export const presetNames = Object.keys(presets) as PresetName[];

export const defaultPreset: PresetName = 'alpine';

export function isPresetName(name: string): name is PresetName {
  return Object.hasOwn(presets, name);
}

export function requirePresetName(name: string): PresetName {
  if (isPresetName(name)) return name;
  throw new InputError(`There is no preset ${show(name)}. ${suggest(name, presetNames)}`);
}
