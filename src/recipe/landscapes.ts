// The presets that look like places. Their lengths are in metres.
import { rounded } from '../format.js';
import type { Wave } from '../sources/wave.js';
import type { RecipeInput } from './schema.js';

export const alpine: RecipeInput = {
  version: 1,
  seed: 1,
  grid: { size: 1024, extent: 8000 },
  layers: [
    {
      kind: 'fbm',
      noise: 'gradient',
      wavelength: 3000,
      amplitude: 1700,
      octaves: 12,
      lacunarity: 2.03,
      gain: 0.49,
      shape: 'ridged',
      damping: 0.7,
      warp: { wavelength: 2600, amplitude: 330 },
    },
    { kind: 'spectrum', noise: 'gradient', wavelengths: [4200], amplitudes: [650], speed: 25 },
    { kind: 'waves', waves: [{ amplitude: 30, frequency: [0.0002, 0.00015], speed: 0.04 }] },
  ],
  curve: {
    points: [
      [-1000, -180],
      [-330, -10],
      [100, 330],
      [800, 1060],
    ],
  },
  look: {
    palette: 'alpine',
    sky: 'day',
    sunAzimuth: 255,
    sunElevation: 22,
    haze: 0.35,
    clouds: 0.45,
    water: { color: '#0f4452' },
    camera: { azimuth: 160, elevation: 11, zoom: 2.9 },
  },
};

export const islands: RecipeInput = {
  version: 1,
  seed: 5,
  grid: { size: 1024, extent: 6000 },
  layers: [
    {
      kind: 'fbm',
      noise: 'gradient',
      wavelength: 1300,
      amplitude: 520,
      octaves: 11,
      gain: 0.52,
      shape: 'ridged',
      damping: 0.6,
      offset: 290,
      warp: { wavelength: 1100, amplitude: 160 },
      mask: { radius: 2250, softness: 0.3 },
    },
    {
      kind: 'fbm',
      noise: 'gradient',
      wavelength: 1500,
      amplitude: 520,
      octaves: 2,
      mask: { radius: 2400, softness: 0.22 },
    },
  ],
  curve: {
    points: [
      [0, -150],
      [200, -16],
      [310, 3],
      [420, 95],
      [800, 520],
    ],
  },
  look: {
    palette: 'tropical',
    sky: 'day',
    sunAzimuth: 250,
    sunElevation: 33,
    haze: 0.22,
    clouds: 0.45,
    water: { color: '#063c66', endless: true },
    camera: { azimuth: 160, elevation: 15, zoom: 2.3 },
  },
};

export const dunes: RecipeInput = {
  version: 1,
  seed: 2,
  grid: { size: 1024, extent: 1600 },
  layers: [
    {
      kind: 'fbm',
      noise: 'gradient',
      wavelength: 190,
      amplitude: 62,
      octaves: 2,
      lacunarity: 2.6,
      gain: 0.2,
      shape: 'ridged',
      rotation: 115,
      stretch: 2,
      warp: { wavelength: 150, amplitude: 42 },
    },
    {
      kind: 'waves',
      waves: [{ amplitude: 7, frequency: [0.0052, 0.0021] }],
      sharpness: 1,
      lean: 0.6,
      warp: { wavelength: 260, amplitude: 130 },
    },
    { kind: 'spectrum', noise: 'gradient', wavelengths: [700], amplitudes: [45] },
    { kind: 'waves', waves: [{ amplitude: 0.035, frequency: [0.36, 0.16] }], warp: { wavelength: 12, amplitude: 4 } },
  ],
  look: {
    palette: 'sand',
    sky: 'day',
    sunAzimuth: 265,
    sunElevation: 13,
    haze: 0.4,
    clouds: 0.2,
    camera: { azimuth: 165, elevation: 11, zoom: 3.4 },
  },
};

export const canyons: RecipeInput = {
  version: 1,
  seed: 4,
  grid: { size: 1024, extent: 5000 },
  layers: [
    {
      kind: 'spectrum',
      noise: 'gradient',
      wavelengths: [1500],
      amplitudes: [1000],
      shape: 'billowed',
      warp: { wavelength: 900, amplitude: 330 },
    },
    { kind: 'fbm', noise: 'gradient', wavelength: 520, amplitude: 130, octaves: 9, gain: 0.5, shape: 'billowed' },
  ],
  curve: {
    points: [
      [-300, -50],
      [-150, 0],
      [-30, 120],
      [120, 320],
      [500, 440],
    ],
    terraces: { step: 70, strength: 0.6 },
  },
  look: {
    palette: 'sandstone',
    sky: 'day',
    sunAzimuth: 250,
    sunElevation: 24,
    haze: 0.35,
    clouds: 0.35,
    water: { color: '#1d5a52' },
    camera: { azimuth: 160, elevation: 16, zoom: 2.8 },
  },
};

/** Deep-water waves, spread about the wind. Each one's frequency in time is √(g / 2πλ), with lengths in metres. */
function swell(
  count: number,
  longest: number,
  shortest: number,
  steepness: number,
): (Wave & { frequency: [number, number] })[] {
  return Array.from({ length: count }, (_, index) => {
    const wavelength = longest * (shortest / longest) ** (index / (count - 1));
    const heading = 1.9 + 1.7 * (((index * 0.618) % 1) - 0.5);
    return {
      amplitude: rounded(steepness * wavelength),
      frequency: [rounded(Math.cos(heading) / wavelength), rounded(Math.sin(heading) / wavelength)],
      phase: rounded((index * index * 2.4) % 6.28),
      speed: rounded(-Math.sqrt(9.81 / (2 * Math.PI * wavelength))),
    };
  });
}

export const ocean: RecipeInput = {
  version: 1,
  grid: { size: 1024, extent: 400 },
  layers: [
    {
      kind: 'waves',
      waves: swell(6, 75, 17, 0.016),
      sharpness: 0.9,
      mask: { noise: 'gradient', wavelength: 90, range: [0, 2] },
    },
    {
      kind: 'fbm',
      noise: 'gradient',
      wavelength: 9,
      amplitude: 1.1,
      octaves: 6,
      gain: 0.47,
      speed: 1.6,
      shape: 'ridged',
      rotation: 20,
      stretch: 1.8,
    },
  ],
  look: {
    palette: 'sea',
    sky: 'day',
    sunAzimuth: 335,
    sunElevation: 15,
    haze: 0.5,
    clouds: 0.45,
    occlusion: false,
    shadows: false,
    camera: { azimuth: 165, elevation: 6, zoom: 4.5 },
  },
};
