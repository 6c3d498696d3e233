import type { Vec3 } from '../vec3.js';

/** One seeded octave, which gives each integer point a value and a gradient. */
export interface NoiseLattice {
  /** Writes the value and the gradient's x, y and z at an integer point into `dst`, from `at`. */
  corner(x: number, y: number, z: number, dst: Float64Array, at: number): void;
  /** The values of the eight corners from a point up, x fastest and y slowest, where they are quicker to find together. */
  cellValues?(x: number, y: number, z: number, dst: Float64Array): void;
  /** What the GPU needs to make the same corners: a hash key, or a permutation of 0..255. */
  readonly key: number | Uint8Array;
}

/** What every noise has, however it turns its lattice into a value. */
export interface Pattern {
  /** The largest |value| anywhere. */
  readonly peak: number;
  /** Set where every seed gives the same pattern. */
  readonly seedless?: boolean;
  /** Shift of an octave, in cells. */
  offset(octave: number): Vec3;
  lattice(seed: number, octave: number): NoiseLattice;
}

/** A noise that blends the planes of a cell's eight corners. */
export interface Noise extends Pattern {
  /**
   * The mean of |value| over a plane of constant y is c₀ + c₁u² + c₂u³ + c₃u⁴, where u = 4f(1 − f) for y's fraction f.
   * These are least-squares fits to sampled means, good to 0.002.
   */
  readonly meanMagnitude: readonly [number, number, number, number];
  /** Whether corners carry gradients. Otherwise they carry values alone. */
  readonly sloped: boolean;
  /** Blend weight of the far corner, for a position from 0 to 1 across the cell. */
  readonly ease: (fraction: number) => number;
  readonly easeSlope: (fraction: number) => number;
}

export function cubicEase(t: number): number {
  return t * t * (3 - 2 * t);
}

export function quinticEase(t: number): number {
  return t * t * t * (t * (t * 6 - 15) + 10);
}

export function cubicEaseSlope(t: number): number {
  return 6 * t * (1 - t);
}

export function quinticEaseSlope(t: number): number {
  const bump = t * (1 - t);
  return 30 * (bump * bump);
}

/** The mean of |value| over the plane whose y has this fraction. */
export function meanMagnitudeAt({ meanMagnitude: c }: Noise, fraction: number): number {
  const u = 4 * fraction * (1 - fraction);
  return c[0] + u * u * (c[1] + u * (c[2] + u * c[3]));
}

/** Shifts that keep the lattices of successive octaves from lining up, in space and in time. */
export function staggeredOffset(octave: number): Vec3 {
  const turn = octave + 1;
  return [(turn * 0.8191725134) % 1, (turn * 0.6710436067) % 1, (turn * 0.5497004779) % 1];
}

/** The entry that a 256-entry permutation assigns to an integer point. */
export function permute(table: Uint8Array, x: number, y: number, z: number): number {
  return table[(table[(table[x & 255] + y) & 255] + z) & 255];
}
