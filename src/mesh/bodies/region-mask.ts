import * as z from 'zod';
import { SMOOTH_METHODS, type SmoothMethod } from '../../recipe/body.js';
import { validate } from '../../recipe/validate.js';
import { ranged, seed } from '../../recipe/values.js';
import { boxOf, type Mesh } from '../mesh.js';
import { positive, weldKey } from '../options.js';
import { spectrumLayer } from '../spectrum.js';
import { normalsOf } from '../vertex-normals.js';
import { surfaceOf, type Surface, type WeldOptions } from '../weld.js';
import { faceAreas, faceCentroids, faceNormal, sumOf } from './measures.js';
import { distancesFromNeck } from './neck.js';

export interface RegionMaskOptions extends WeldOptions {
  /** The share of the area that is smooth, from 0 to 1. Default 0.3. */
  smoothFraction?: number;
  /** Where it is smooth: about the body's waist (the default), in random patches, or where the surface bends least. */
  method?: 'neck' | 'noise' | 'slope';
  /** Of the random patches. Default 0. */
  seed?: number;
  /** Their size. Default: a third of the bounding box's diagonal. */
  wavelength?: number;
}

const optionsSchema = z.strictObject({
  smoothFraction: ranged(0, 1).default(0.3),
  method: z.enum(SMOOTH_METHODS).default('neck'),
  seed: seed.default(0),
  wavelength: positive.optional(),
  ...weldKey,
});

type Settings = z.output<typeof optionsSchema>;

function noiseScores(surface: Surface, areas: Float64Array, { seed, wavelength }: Settings): Float64Array {
  const scale = wavelength ?? (boxOf(surface.positions).diagonal || 1) / 3;
  const { terms } = spectrumLayer({ wavelengths: [scale, scale / 2], amplitudes: [1, 0.5] }, seed);
  const centroids = faceCentroids(surface);
  return areas.map((_, face) => {
    const [x, y, z] = [centroids[3 * face], centroids[3 * face + 1], centroids[3 * face + 2]];
    return terms.reduce((sum, { source, amplitude }) => sum + amplitude * source.at(x, y, z, 0), 0);
  });
}

/** The angle between each face's normal and the mean of those at its corners. */
function bendScores(surface: Surface, areas: Float64Array): Float64Array {
  const means = faceCentroids({ positions: normalsOf(surface), indices: surface.indices });
  return areas.map((_, face) => {
    const [x, y, z] = means.subarray(3 * face, 3 * face + 3);
    const own = faceNormal(surface, face);
    const cosine = (own[0] * x + own[1] * y + own[2] * z) / (Math.hypot(x, y, z) || 1);
    return Math.acos(Math.min(1, Math.max(-1, cosine)));
  });
}

/** The faces with the lowest scores are the smooth ones. */
const SCORES: Record<SmoothMethod, (surface: Surface, areas: Float64Array, settings: Settings) => Float64Array> = {
  neck: (surface, areas) => distancesFromNeck(faceCentroids(surface), areas),
  noise: noiseScores,
  slope: bendScores,
};

/**
 * Divides a body into smooth and rough ground, as fullseye's `terrain_region_mask` does. Each face gets 0 where it is
 * smooth, and 1 where it is rough.
 *
 * @example
 * const regionWeights = regionMask(mesh, { smoothFraction: 0.2, method: 'noise' });
 */
export function regionMask(mesh: Mesh, options: RegionMaskOptions = {}): Float64Array {
  const settings = validate(optionsSchema, options, 'the options');
  const { smoothFraction, method, weld } = settings;
  const surface = surfaceOf(mesh, weld);
  const areas = faceAreas(surface);
  const mask = new Float64Array(areas.length).fill(smoothFraction < 1 ? 1 : 0);
  if (smoothFraction === 0 || smoothFraction === 1) return mask;
  const scores = SCORES[method](surface, areas, settings);
  const order = Uint32Array.from(areas.keys()).sort((a, b) => scores[a] - scores[b] || a - b);
  const wanted = smoothFraction * sumOf(areas);
  for (let at = 0, smooth = 0; at < order.length && smooth <= wanted; at++) {
    mask[order[at]] = 0;
    smooth += areas[order[at]];
  }
  return mask;
}
