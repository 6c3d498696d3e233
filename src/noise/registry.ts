import { cellular } from './cellular.js';
import { gradient } from './gradient.js';
import { perlin2002 } from './perlin2002.js';
import { value } from './value.js';
import { value256 } from './value256.js';

/** The noises that blend the corners of a cell. Each has a twin in shaders/noise/. */
export const latticeNoises = { value, gradient, perlin2002, value256 };

export type LatticeNoiseName = keyof typeof latticeNoises;

/** Every noise, by its name in recipes. */
export const noises = { ...latticeNoises, cellular };

export type NoiseName = keyof typeof noises;

export const noiseNames = Object.keys(noises) as NoiseName[];
