import * as z from 'zod';
import { InputError } from '../../errors.js';
import { NumpyRandom } from '../../noise/numpy-random.js';
import { limits } from '../../recipe/limits.js';
import { validate } from '../../recipe/validate.js';
import { ranged } from '../../recipe/values.js';
import { checkMesh, type Mesh, type Reshaped } from '../mesh.js';
import { positive } from '../options.js';
import { gatherBoulders, withBoulders } from './boulders.js';
import { drawBoulders, sampleSchema, type BoulderSample, type SampleBouldersOptions } from './sample-boulders.js';
import { buried, stretched, icosphere, raised, randomAxes, randomHull, uprightAxes } from './stone-shapes.js';

export interface ScatterBouldersOptions extends SampleBouldersOptions {
  /** A boulder's length, width and height, as shares of its diameter. Default 1, 0.7, 0.5. */
  aspect?: readonly [number, number, number];
  /** Smooth (the default), or the angular hull of random points. */
  shape?: 'ellipsoid' | 'hull';
  /** Lying flat on the ground (the default), or turned at random. */
  orientation?: 'normal' | 'random';
  /** An ellipsoid is sunk by this share of half its height, and `burial` is not used. Default 0.35. */
  embed?: number;
  /** An ellipsoid has 20 × 4^subdiv faces. From 0 to 3; default 1. */
  subdiv?: number;
  /** From 6 to 200. Default: 10 for the smallest hulls, and up to 40 for larger ones. */
  hullPoints?: number | null;
  /** Whether the result has `info`. */
  returnInfo?: boolean;
}

export interface BoulderInfo extends BoulderSample {
  nBoulders: number;
  facesPerBoulder: Uint32Array;
}

const optionsSchema = sampleSchema.extend({
  aspect: z.tuple([positive, positive, positive]).default([1, 0.7, 0.5]),
  shape: z.enum(['ellipsoid', 'hull']).default('ellipsoid'),
  orientation: z.enum(['normal', 'random']).default('normal'),
  embed: ranged(0, 1).default(0.35),
  subdiv: z.int().min(0).max(3).default(1),
  hullPoints: z.int().min(6).max(200).nullish(),
  returnInfo: z.boolean().default(false),
});

function requireRoom(faces: number): void {
  if (faces <= limits.boulderFaces) return;
  throw new InputError(
    `the boulders would have about ${faces.toLocaleString('en')} faces, over the limit of ${limits.boulderFaces.toLocaleString('en')}. Lower the density, subdiv or hullPoints, or give a maxCount.`,
  );
}

/**
 * Adds a closed boulder at each place that `sampleBoulders` picks, after the mesh's own vertices and faces. Upright
 * ellipsoids are those of fullseye's `mesh_scatter_boulders`, seed for seed.
 *
 * @example
 * const rubble = scatterBoulders(mesh, { density: 2000, dMin: 0.004, shape: 'hull', regionWeights: regionMask(mesh) });
 */
export function scatterBoulders<Input extends Mesh>(
  mesh: Input,
  options: ScatterBouldersOptions,
): Reshaped<Input> & { info?: BoulderInfo } {
  const settings = validate(optionsSchema, options, 'the options');
  const { aspect, shape, orientation, embed, hullPoints } = settings;
  const { sample, seats } = drawBoulders(checkMesh(mesh), settings);
  const { diameters, faces } = sample;
  const ball = icosphere(settings.subdiv);
  const pointsFor = (diameter: number): number =>
    hullPoints ?? Math.floor(Math.min(40, 10 + 8 * Math.log2(diameter / sample.dMinEffective)));
  requireRoom(
    diameters.reduce((sum, each) => sum + 2 * (shape === 'hull' ? pointsFor(each) : ball.points.length) - 4, 0),
  );

  const random = new NumpyRandom(settings.seed + 1);
  const facesPerBoulder = new Uint32Array(faces.length);
  const boulders = gatherBoulders({ seats, faces }, (n) => {
    const normal = sample.normals.subarray(3 * n, 3 * n + 3);
    const semiAxes = aspect.map((share) => (share * diameters[n]) / 2);
    const axes = orientation === 'normal' ? uprightAxes(random, normal) : randomAxes(random);
    const stone = stretched(shape === 'hull' ? randomHull(random, pointsFor(diameters[n])) : ball, semiAxes, axes);
    facesPerBoulder[n] = stone.indices.length / 3;
    return shape === 'hull'
      ? buried(stone, normal, sample.burial[n])
      : raised(stone, normal, semiAxes[2] * (1 - embed));
  });
  return {
    ...withBoulders(mesh, boulders),
    ...(settings.returnInfo && { info: { ...sample, nBoulders: faces.length, facesPerBoulder } }),
  };
}
