export type Vec3 = readonly [number, number, number];

/**
 * One seeded octave. Every noise here gives each integer point a value and a gradient, and blends the eight
 * planes that they define around a cell.
 */
export interface Lattice {
  /** Writes the value and the gradient's x, y and z at an integer point into `dst`. Coordinates wrap at 2³². */
  corner(x: number, y: number, z: number, dst: Float64Array): void;
  /** What the GPU needs to make the same corners: a hash key, or a permutation of 0..255. */
  readonly source: number | Uint8Array;
}

export interface Noise {
  /** The largest |value| anywhere. */
  readonly peak: number;
  /** Whether corners carry gradients. Otherwise they carry values alone. */
  readonly sloped: boolean;
  /** Blend weight of the far corner, for a position from 0 to 1 across the cell. */
  readonly ease: (fraction: number) => number;
  /** Shift of an octave, in cells. */
  offset(octave: number): Vec3;
  lattice(seed: number, octave: number): Lattice;
}

export function cubicEase(t: number): number {
  return t * t * (3 - 2 * t);
}

export function quinticEase(t: number): number {
  return t * t * t * (t * (t * 6 - 15) + 10);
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
