// Craters of one class of sizes. Each cell of a lattice in space may hold one, as a ball whose height depends on the
// distance from its middle. A surface cuts the balls, so it needs no up. shaders/sources/craters.wgsl is the GPU's twin.
import { hashPoint, seedKey } from '../noise/hash.js';
import { staggeredOffset } from '../noise/lattice.js';
import { repeatWords, wrapCell } from '../noise/wrap.js';
import { fitToPeriod, placedSource, type Placement } from './octave/placement.js';
import { IDENTITY, type Matrix, type SourceKind, type Term } from './source.js';

export interface CraterClass {
  /** That of the largest, from rim to rim. */
  readonly diameter: number;
  /** The largest diameter over the smallest. */
  readonly spread: number;
  /** On a surface, the number wider than D follows D^−exponent. */
  readonly exponent: number;
  /** The share of the cells that hold one. */
  readonly chance: number;
  /** From rim to floor of a fresh one, as a share of its diameter. */
  readonly depth: number;
  /** The share of that which the rim stands above the ground. */
  readonly rim: number;
  readonly transform?: Matrix;
  readonly period?: number;
}

const KIND: SourceKind = { name: 'craters' };

/** In cells. The rim's outer slope ends at 1.5 radii, which is half a cell, so eight cells decide a place. */
const LARGEST_RADIUS = 1 / 3;

/** The square of that end, in radii. */
const REACH = 2.25;

/** The oldest crater keeps this share of its depth. The crest is rounded over this much height: when fresh, and more by age. */
const [WORN_DEPTH, FRESH_ROUNDING, WORN_ROUNDING] = [0.4, 0.15, 0.6];

/** Overlapping craters add up, and ease off towards this. */
const PEAK = 1.5;

/** The gate judges a class by this share of its largest diameter, which leaves a rim a few edges. */
const BAND = 0.3;

/** Three bowls at their steepest, which is more than the easing lets any overlap reach. */
const STEEPEST = (3 * 2) / LARGEST_RADIUS;

/** `s` is the squared distance in radii. The bowl is a parabola, which meets the cubic outer slope in a rounded crest. */
function profile(s: number, rim: number, age: number): number {
  const bowl = rim + s - 1;
  const outer = rim * ((REACH - s) / (REACH - 1)) ** 3;
  const rounding = FRESH_ROUNDING + WORN_ROUNDING * age;
  const nearness = Math.max(0, rounding - Math.abs(bowl - outer));
  return (Math.min(bowl, outer) - (nearness * nearness) / (4 * rounding)) * (1 - (1 - WORN_DEPTH) * age);
}

const wrapped = new Float64Array(2);

/** `index` is the class's place in its layer, which picks its lattice. */
export function craterTerm(craters: CraterClass, seed: number, index: number): Term {
  const { diameter, spread, exponent, chance, depth, rim, transform, period } = craters;
  const wavelength = diameter / 2 / LARGEST_RADIUS;
  const stated: Placement = { wavelength, speed: 0, transform, offset: staggeredOffset(index), repeat: undefined };
  const placement = period ? fitToPeriod(stated, period) : stated;
  const { offset, repeat, wavelength: cell } = placement;
  const [xByX, xByZ, zByX, zByZ] = placement.transform ?? IDENTITY;
  const key = seedKey(seed, index) | 0;
  const threshold = Math.round(chance * 2 ** 12);
  // A surface meets a ball in proportion to its radius, so the law in space is one power steeper.
  const [ratio, power] = [spread ** (exponent + 1) - 1, -1 / (exponent + 1)];

  const at = (x: number, y: number, z: number): number => {
    const px = (xByX * x + xByZ * z) / cell + offset[0] - 0.5;
    const py = y / cell + offset[1] - 0.5;
    const pz = (zByX * x + zByZ * z) / cell + offset[2] - 0.5;
    let sum = 0;
    for (let corner = 0; corner < 8; corner++) {
      const cellX = Math.floor(px) + (corner & 1);
      const cellY = Math.floor(py) + (corner >> 2);
      const cellZ = Math.floor(pz) + ((corner >> 1) & 1);
      if (repeat) wrapCell(repeat, cellX, cellZ, wrapped);
      const hashedX = (repeat ? wrapped[0] : cellX) | 0;
      const hashedZ = (repeat ? wrapped[1] : cellZ) | 0;
      const place = hashPoint(key, hashedX, cellY, hashedZ);
      const dx = px - cellX - ((place >> 22) + 0.5) / 1024;
      const dy = py - cellY - (((place << 10) >> 22) + 0.5) / 1024;
      const dz = pz - cellZ - (((place << 20) >> 22) + 0.5) / 1024;
      const squared = (dx * dx + dy * dy + dz * dz) / LARGEST_RADIUS ** 2;
      if (squared >= REACH) continue;
      const traits = hashPoint(~key, hashedX, cellY, hashedZ);
      if (traits >>> 20 >= threshold) continue;
      const size = (1 + (ratio * ((traits >>> 10) & 1023)) / 1023) ** power;
      const s = squared / (size * size);
      if (s < REACH) sum += size * profile(s, rim, (traits & 1023) / 1023);
    }
    return sum / Math.sqrt(1 + (sum / PEAK) ** 2);
  };
  const fitted = 2 * LARGEST_RADIUS * cell;
  return {
    source: {
      ...placedSource(placement),
      kind: KIND,
      peak: PEAK,
      steepest: STEEPEST * spread,
      usualSlope: 1 / fitted,
      at,
      words: () => [key >>> 0, threshold, ...repeatWords(repeat)],
      numbers: () => [ratio, power, rim, PEAK, REACH, WORN_DEPTH, FRESH_ROUNDING, WORN_ROUNDING],
    },
    amplitude: depth * fitted,
    band: BAND * fitted,
  };
}
