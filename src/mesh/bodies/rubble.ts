// The boulders of a recipe's `body`: angular, tilted, and rougher the larger they are.
import { vec3d } from 'wgpu-matrix';
import { InputError } from '../../errors.js';
import { formatFigure } from '../../format.js';
import { deriveSeed } from '../../noise/hash.js';
import { NumpyRandom } from '../../noise/numpy-random.js';
import type { BodyBoulders } from '../../recipe/body.js';
import { octaveTerm } from '../../sources/octave/octave.js';
import type { Term } from '../../sources/source.js';
import { areaOf } from '../info.js';
import { boxOf, type Floats, type Geometry } from '../mesh.js';
import type { Cut } from '../subdivide.js';
import { gatherBoulders, type Boulders } from './boulders.js';
import { faceNormal } from './measures.js';
import { drawBoulders } from './sample-boulders.js';
import { reseated } from './seats.js';
import { buried, stretched, hullOf, quartered, uprightAxes, type Stone } from './stone-shapes.js';

/** The usual largest diameter, as a share of the mesh's diagonal, and the usual smallest, as one of their spacing. */
const [USUAL_LARGEST, USUAL_SMALLEST] = [1 / 14, 0.6];

/** A boulder's faces are cut in four for each halving that keeps them over this share of the diagonal, up to this often. */
const [FINEST_FACET, MOST_LEVELS] = [1 / 260, 4];

/** Cutting stops, from the smallest up, where it would add more faces than this. */
const MOST_ADDED_FACES = 600_000;

/** About those of a block. */
const BLOCK_FACES = 20;

const [CHIP_OCTAVES, CHIP_DEPTH] = [5, 0.2];

/** A tapered and sheared box of half-width about 1, whose corners are broken off, and some of whose sides bulge. */
function block(random: NumpyRandom, bulges: number): Stone {
  const [taper, shear] = [random.uniform(0, 0.8), random.uniform(-0.5, 0.5)];
  const corners = Array.from({ length: 8 }, (_, corner) => {
    const [x, y, z] = [1, 2, 4].map((bit) => (corner & bit ? 1 : -1) * random.uniform(0.3, 0.8));
    return [x + shear * y, y * (1 + taper * x), z];
  });
  const others = Array.from({ length: bulges }, () => [
    ...vec3d.setLength(
      [0, 1, 2].map(() => random.uniform(-1, 1)),
      random.uniform(0.8, 1.05),
    ),
  ]);
  return hullOf([...corners, ...others]);
}

/** Moves points only towards or away from the middle, so no face can cross another. */
function chipped(stone: Stone, levels: number, octaves: readonly Term[], shift: number): Stone {
  if (levels === 0) return stone;
  for (let level = 0; level < levels; level++) stone = quartered(stone);
  const carried = octaves.slice(0, levels + 1);
  const points = stone.points.map(([x, y, z]) => {
    const scale = carried.reduce((sum, { source, amplitude }) => sum + amplitude * source.at(x + shift, y, z, 0), 1);
    return [scale * x, scale * y, scale * z];
  });
  return { points, indices: stone.indices };
}

/** Returns how often to cut a boulder of each diameter. */
function levelsFor(diameters: Float64Array, diagonal: number): (diameter: number) => number {
  for (let facet = FINEST_FACET * diagonal; ; facet *= 1.25) {
    const levelsOf = (diameter: number): number =>
      Math.min(MOST_LEVELS, Math.max(0, Math.floor(Math.log2(diameter / facet))));
    const added = diameters.reduce((sum, diameter) => sum + BLOCK_FACES * (4 ** levelsOf(diameter) - 1), 0);
    if (added <= MOST_ADDED_FACES) return levelsOf;
  }
}

/**
 * They are placed on the source, so they stay where they are however finely it is cut. `roughness` gives the chance that
 * one stays at each of some points.
 */
export function strewBoulders(
  source: Geometry,
  { mesh, flat, parents }: Cut<Geometry>,
  { count, sizes, exponent, burial }: BodyBoulders,
  seed: number,
  roughness?: (points: Floats) => Float64Array,
): Boulders {
  const { diagonal } = boxOf(source.positions);
  const area = areaOf(source);
  if (area === 0) throw new InputError('the mesh has no area for boulders to lie on. Check the file.');
  const largest = USUAL_LARGEST * diagonal;
  const [dMin, dMax] = sizes ?? [Math.min(USUAL_SMALLEST * Math.sqrt(area / count), largest / 3), largest];
  if (dMin >= diagonal) {
    throw new InputError(
      `body.boulders.sizes starts at ${dMin}, and the whole mesh is ${formatFigure(diagonal)} across. Give diameters in the mesh's units.`,
    );
  }
  const settings = { density: count / area, dMin, dMax, exponent, burial, seed, maxCount: count || null };
  const { sample, seats } = drawBoulders(source, settings);

  const chances = roughness?.(sample.centers);
  const thinning = new NumpyRandom(deriveSeed(seed, 0));
  const kept = Uint32Array.from(sample.faces.keys()).filter((n) => thinning.uniform() < (chances?.[n] ?? 1) ** 2);
  const ofKept = (list: ArrayLike<number>, at: number): number => list[3 * kept[Math.floor(at / 3)] + (at % 3)];
  const onSource = {
    faces: kept.map((n) => sample.faces[n]),
    seats: {
      corners: new Uint32Array(3 * kept.length).map((_, at) => ofKept(seats.corners, at)),
      shares: new Float64Array(3 * kept.length).map((_, at) => ofKept(seats.shares, at)),
    },
  };
  const places = reseated(source, onSource, { positions: flat, indices: mesh.indices }, parents);

  const levelsOf = levelsFor(sample.diameters, diagonal);
  const octaves = Array.from({ length: CHIP_OCTAVES }, (_, octave) => {
    const sizes = { wavelength: 1.2 / 2 ** octave, amplitude: CHIP_DEPTH / 1.9 ** octave };
    return octaveTerm({ ...sizes, noise: 'gradient', speed: 0, fold: -1 }, seed, octave);
  });
  return gatherBoulders(places, (index) => {
    const n = kept[index];
    const random = new NumpyRandom(deriveSeed(seed, n + 1));
    const [diameter, levels] = [sample.diameters[n], levelsOf(sample.diameters[n])];
    const normal = Float64Array.from(faceNormal(mesh, places.faces[index]));
    const tilted = vec3d.normalize(normal.map((part) => part + random.uniform(-0.5, 0.5)));
    const axes = uprightAxes(random, tilted);
    const semiAxes = [1, random.uniform(0.6, 0.95), random.uniform(0.5, 0.8)].map((share) => (share * diameter) / 2);
    const stone = chipped(block(random, 3 + 4 * levels), levels, octaves, random.uniform(0, 1000));
    return buried(stretched(stone, semiAxes, axes), normal, sample.burial[n]);
  });
}
