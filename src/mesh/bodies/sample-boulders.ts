import * as z from 'zod';
import { InputError } from '../../errors.js';
import { formatFigure } from '../../format.js';
import { choices, poisson } from '../../noise/distributions.js';
import { NumpyRandom } from '../../noise/numpy-random.js';
import { burialRange } from '../../recipe/body.js';
import { limits } from '../../recipe/limits.js';
import { validate } from '../../recipe/validate.js';
import { seed } from '../../recipe/values.js';
import { checkMesh, type Geometry, type Mesh } from '../mesh.js';
import { longList, positive, requireEach } from '../options.js';
import { faceAreas, faceNormal, sumOf } from './measures.js';
import { valuesAt, type Seats } from './seats.js';

export interface SampleBouldersOptions {
  /** How many there are on a unit of area, on average. */
  density: number;
  /** The smallest diameter. */
  dMin: number;
  /** The largest. Default: ten times the smallest. */
  dMax?: number | null;
  /** The number wider than D follows D^−exponent. Default 3.1, as on Itokawa. */
  exponent?: number;
  seed?: number;
  /** Multiplies the density on each face. `regionMask` gives such a list. */
  regionWeights?: ArrayLike<number> | null;
  /** Where more than this are expected, the smallest are left out. The count that is drawn may still pass it. */
  maxCount?: number | null;
  /** The share of its height to which a boulder is sunk: low for the largest, and high for the smallest. Default 0.3, 0.6. */
  burial?: readonly [number, number] | null;
}

/** Flat arrays, with one entry for each boulder, or three for a vector. */
export interface BoulderSample {
  /** On the surface. */
  centers: Float64Array;
  normals: Float64Array;
  diameters: Float64Array;
  /** The triangle that each lies on. */
  faces: Uint32Array;
  burial: Float64Array;
  /** The mean of the count. */
  expected: number;
  /** `dMin`, after `maxCount` has raised it. */
  dMinEffective: number;
}

export const sampleSchema = z.strictObject({
  density: z.number().min(0),
  dMin: positive,
  dMax: positive.nullish(),
  exponent: positive.default(3.1),
  seed: seed.default(0),
  regionWeights: longList,
  maxCount: z.int().min(1).nullish(),
  burial: burialRange.nullable().default([0.3, 0.6]),
});

type Settings = z.output<typeof sampleSchema>;

/** The mean count and the range of diameters, once `maxCount` has had its say. */
function lawOf({ density, dMin, dMax: given, exponent, maxCount }: Settings, area: number): number[] {
  const dMax = given ?? 10 * dMin;
  if (dMax <= dMin) throw new InputError(`dMax is ${dMax}. Give a diameter above dMin, which is ${dMin}.`);
  const wanted = density * area;
  const expected = Math.min(wanted, maxCount ?? Infinity);
  const smallest = expected < wanted ? dMin * (wanted / expected) ** (1 / exponent) : dMin;
  if (smallest >= dMax) {
    throw new InputError(
      `maxCount of ${maxCount} leaves only boulders over ${formatFigure(smallest)}, and dMax is ${dMax}. Raise either, or lower the density.`,
    );
  }
  if (expected > limits.boulders) {
    throw new InputError(
      `density of ${density} gives about ${formatFigure(expected)} boulders, over the limit of ${limits.boulders.toLocaleString('en')}. Lower it, or give a maxCount.`,
    );
  }
  return [expected, smallest, dMax];
}

/** The sample, and where each of its boulders lies in its triangle. The order of the draws is fullseye's. */
export function drawBoulders(geometry: Geometry, settings: Settings): { sample: BoulderSample; seats: Seats } {
  const { exponent, regionWeights } = settings;
  requireEach('regionWeights', regionWeights, [geometry.indices.length / 3], {
    holds: (weight) => weight >= 0 && weight < Infinity,
    mend: 'Give finite weights of at least 0.',
  });
  const areas = faceAreas(geometry).map((area, face) => area * (regionWeights?.[face] ?? 1));
  const [expected, dMin, dMax] = lawOf(settings, sumOf(areas));
  const random = new NumpyRandom(settings.seed);
  const count = poisson(random, expected);
  const faces = choices(random, areas, count);
  const block = (): Float64Array => new Float64Array(count).map(() => random.uniform());
  const [outward, across, ranks, jitters] = [block().map(Math.sqrt), block(), block(), block()];

  const seats = { corners: new Uint32Array(3 * count), shares: new Float64Array(3 * count) };
  const normals = new Float64Array(3 * count);
  faces.forEach((face, n) => {
    seats.corners.set(geometry.indices.subarray(3 * face, 3 * face + 3), 3 * n);
    seats.shares.set([1 - outward[n], outward[n] * (1 - across[n]), outward[n] * across[n]], 3 * n);
    normals.set(faceNormal(geometry, face), 3 * n);
  });
  const diameters = ranks.map((rank) => dMin * (1 - rank * (1 - (dMax / dMin) ** -exponent)) ** (-1 / exponent));
  const [low, high] = settings.burial ?? [0, 0];
  const burial = diameters.map((diameter, n) => {
    const risen = Math.log(diameter / dMin) / Math.log(dMax / dMin) - (2 * jitters[n] - 1) / 4;
    return Math.min(high, Math.max(low, high - (high - low) * risen));
  });
  const centers = valuesAt(seats, geometry.positions, 3);
  return { sample: { centers, normals, diameters, faces, burial, expected, dMinEffective: dMin }, seats };
}

/**
 * Picks places and sizes for boulders on a mesh, with a power law of sizes. A seed gives what it gives in fullseye's
 * `sample_boulders`.
 *
 * @example
 * const { centers, diameters } = sampleBoulders(mesh, { density: 200, dMin: 0.005 });
 */
export function sampleBoulders(mesh: Mesh, options: SampleBouldersOptions): BoulderSample {
  const settings = validate(sampleSchema, options, 'the options');
  return drawBoulders(checkMesh(mesh), settings).sample;
}
