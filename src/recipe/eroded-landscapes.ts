// The presets that are eroded. Their lengths are in metres. Erosion supplies the detail, so the ground beneath it has
// few octaves and no warp, which keeps the first picture quick.
import { palette } from './palettes.js';
import type { RecipeInput } from './schema.js';

export const mountains: RecipeInput = {
  version: 1,
  seed: 11,
  grid: { size: 1024, extent: 11000 },
  layers: [
    {
      kind: 'fbm',
      name: 'ranges',
      noise: 'gradient',
      wavelength: 7000,
      amplitude: 2700,
      octaves: 4,
      gain: 0.45,
      shape: 'ridged',
      offset: 600,
      rotation: 20,
      stretch: 1.4,
    },
    {
      kind: 'curve',
      name: 'lowlands',
      points: [
        [-900, -300],
        [-500, 0],
        [0, 330],
        [600, 720],
        [1500, 1800],
      ],
    },
    { kind: 'erosion', cell: 14, strength: 0.38, sediment: 0.2, talus: 37, roughness: 0.7 },
  ],
  look: {
    palette: palette(
      {
        '#62644a': 0,
        '#4f612f': 0.003,
        '#3e5229': 0.05,
        '#20341e': 0.11,
        '#293e22': 0.3,
        '#55583a': 0.42,
        '#66635e': 0.5,
        '#f0f3f8': 0.56,
      },
      { cliff: '#585756', cliffSlope: 54, mottle: 0.85, strata: 0.35 },
    ),
    sky: 'day',
    sunAzimuth: 250,
    sunElevation: 22,
    haze: 0.35,
    clouds: 0.45,
    water: { color: '#143c46' },
    camera: { azimuth: 170, elevation: 10, zoom: 3.9, target: [1000, 400, -800] },
  },
  scatter: [
    {
      name: 'spruce',
      spacing: 12,
      size: 22,
      mask: [
        { height: [150, 560], feather: 130 },
        { slope: [6, 40], feather: 6 },
        { noise: 'gradient', wavelength: 620, threshold: -0.25, softness: 0.2 },
      ],
    },
    {
      name: 'beech',
      spacing: 14,
      size: 18,
      mask: [
        { height: [2, 110], feather: 110 },
        { slope: [0, 28], feather: 7 },
        { noise: 'gradient', wavelength: 380, threshold: 0.05, softness: 0.12, range: [0.015, 1] },
      ],
    },
    {
      name: 'boulder',
      spacing: 22,
      scale: [0.3, 1.5],
      mask: [
        { slope: [8, 36], feather: 8 },
        { noise: 'gradient', wavelength: 90 },
      ],
    },
  ],
};

export const volcano: RecipeInput = {
  version: 1,
  seed: 1,
  grid: { size: 1024, extent: 9000 },
  layers: [
    { kind: 'level', name: 'sea bed', height: -900 },
    { kind: 'stamp', name: 'shield', center: [0, 0], radius: 7000, height: 1180 },
    { kind: 'stamp', name: 'cone', shape: 'volcano', center: [200, -300], radius: 3300, height: 900 },
    { kind: 'fbm', name: 'hills', noise: 'gradient', wavelength: 2600, amplitude: 440, octaves: 3 },
    { kind: 'erosion', cell: 11, rivers: 0.8, roughness: 0.7 },
    { kind: 'stamp', name: 'crater', shape: 'crater', center: [200, -300], radius: 520, height: 220 },
  ],
  look: {
    palette: palette(
      {
        '#c4b68e': 0,
        '#8c8c58': 0.002,
        '#55732f': 0.007,
        '#2c5024': 0.13,
        '#243f20': 0.36,
        '#4c5030': 0.55,
        '#4c3f38': 0.7,
        '#36302e': 0.95,
      },
      { cliff: '#46403a', cliffSlope: 53, mottle: 0.6, strata: 0.3 },
    ),
    sky: 'day',
    sunAzimuth: 250,
    sunElevation: 26,
    haze: 0.18,
    clouds: 0.45,
    water: { color: '#063c5c', endless: true },
    camera: { azimuth: 170, elevation: 16, zoom: 2.6, target: [0, 280, 0] },
  },
  scatter: [
    {
      name: 'rain forest',
      spacing: 15,
      size: 21,
      color: '#2f4e22',
      mask: [
        { height: [70, 520], feather: 70 },
        { slope: [0, 40], feather: 8 },
        { noise: 'gradient', wavelength: 700, threshold: -0.3, softness: 0.2 },
      ],
    },
    {
      name: 'pine',
      spacing: 15,
      mask: [
        { height: [620, 680], feather: 200 },
        { slope: [0, 36], feather: 8 },
      ],
    },
    {
      name: 'palm',
      spacing: 12,
      size: 16,
      mask: [
        { height: [5, 20], feather: 5 },
        { slope: [0, 20], feather: 8 },
        { noise: 'gradient', wavelength: 200, threshold: 0 },
      ],
    },
    {
      name: 'lava rock',
      spacing: 25,
      scale: [0.4, 2],
      color: '#4a4440',
      mask: [{ height: [800, 3000], feather: 300 }, { slope: [0, 38] }],
    },
  ],
};

export const badlands: RecipeInput = {
  version: 1,
  seed: 2,
  grid: { size: 1024, extent: 2000 },
  layers: [
    { kind: 'fbm', name: 'plateau', noise: 'gradient', wavelength: 1100, amplitude: 200, octaves: 3 },
    {
      kind: 'curve',
      name: 'scarp',
      points: [
        [-150, 4],
        [-50, 18],
        [40, 105],
        [150, 135],
      ],
    },
    { kind: 'erosion', cell: 2.5, strength: 0.65, sediment: 0.5, talus: 48, hardness: 0.9, rivers: 0.45 },
  ],
  look: {
    palette: palette(
      {
        '#666a44': 0,
        '#928260': 0.1,
        '#a8957a': 0.26,
        '#8c5842': 0.38,
        '#b09a78': 0.5,
        '#96664a': 0.66,
        '#b4a68e': 0.82,
        '#857858': 1,
      },
      { mottle: 0.25, strata: 1 },
    ),
    sky: 'day',
    sunAzimuth: 255,
    sunElevation: 18,
    haze: 0.3,
    clouds: 0.35,
    // All the land is above this water, which only gives the rivers their colour.
    water: { color: '#2c4a48' },
    camera: { azimuth: 160, elevation: 13, zoom: 4.6, target: [60, 50, -120] },
  },
  scatter: [
    {
      name: 'sagebrush',
      spacing: 5,
      size: 2.4,
      scale: [0.5, 1.4],
      color: '#565e40',
      mask: [
        { slope: [0, 12], feather: 10 },
        { noise: 'gradient', wavelength: 70, threshold: 0.1, softness: 0.5 },
      ],
    },
    {
      name: 'cottonwood',
      spacing: 14,
      size: 9,
      color: '#4c5e2e',
      mask: [
        { height: [0, 18], feather: 10 },
        { slope: [0, 6], feather: 5 },
        { noise: 'gradient', wavelength: 110, threshold: 0.25 },
      ],
    },
    {
      name: 'boulder',
      spacing: 12,
      size: 1.2,
      scale: [0.3, 1.8],
      color: '#94745a',
      mask: { slope: [10, 30], feather: 6 },
    },
  ],
};
