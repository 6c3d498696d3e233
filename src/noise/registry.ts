import { gradient } from './gradient.js';
import { perlin2002 } from './perlin2002.js';
import { value } from './value.js';
import { value256 } from './value256.js';

/** Every noise, by its name in recipes. Each has a twin in shaders/noise/, listed in shaders/noise/lattice.wgsl. */
export const noises = { value, gradient, perlin2002, value256 };

export type NoiseName = keyof typeof noises;

export const noiseNames = Object.keys(noises) as NoiseName[];
