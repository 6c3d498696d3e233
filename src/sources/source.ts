import type { LatticeNoiseName } from '../noise/registry.js';
import type { Vec3 } from '../vec3.js';
import type { Lattice } from './lattice.js';
import type { Pyramid } from './raster/pyramid.js';
import type { Box } from './region.js';

/** A linear map of (x, z), row by row. */
export type Matrix = readonly [number, number, number, number];

export const IDENTITY: Matrix = [1, 0, 0, 1];

/** How fine a mesh is. */
export interface Fineness {
  /** The shortest wavelength that it carries whole, or 0 with the gate off. */
  readonly whole: number;
  readonly edge: number;
}

/** Names the file in shaders/sources, and says which of the optional ways to evaluate it are written there. */
export interface SourceKind {
  readonly name: string;
  readonly separable?: boolean;
  readonly tabled?: boolean;
  /** Whether it needs what only an overlay's shader has: a frame, a filter or samples. */
  readonly placed?: boolean;
}

export interface Points {
  readonly xs: Float64Array;
  readonly ys: Float64Array;
  readonly zs: Float64Array;
}

/** How strongly the slopes of the sources so far damp the next, and room for those slopes, which starts as zeros. */
export interface Damping {
  readonly strength: number;
  readonly slopesX: Float64Array;
  readonly slopesZ: Float64Array;
}

/** Writes the weights with which the source at z, times `amplitude`, equals Σ weights[n] · rows[n][column]. */
export type RowWeigher = (z: number, amplitude: number, weights: Float64Array) => void;

/** A source as a short sum of (a function of x) × (a function of z). */
export interface Factoring {
  /** How many functions of x it has: in all, or else for each lattice row. */
  readonly parts: number;
  /** Whether it has them for each lattice row, of which a point needs the two beside it. */
  readonly perLatticeRow: boolean;
  /** Keeps the functions at the columns `xs` in `rows`: one for each part, or two. */
  over(xs: Float64Array, t: number, rows: Float64Array[]): RowWeigher;
}

/** What a source's shader finds in its Term. */
export interface ShaderValues {
  /** Up to four. `store` puts a list into the shaders' `lookups`, and gives where it starts. */
  words?(store: (list: Uint8Array | Float32Array) => number): number[];
  /** Up to eight. `cells` is `cellsAt` the terms' origin. */
  numbers?(cells: Vec3): number[];
}

/**
 * A signal of unit amplitude, and all that an evaluator needs to know of it. `t` is the scaled time throughout. Its own
 * coordinates are in cells, which for a wave are turns.
 */
export interface Source extends ShaderValues {
  readonly kind: SourceKind;
  readonly wavelength: number;
  /** The largest |value|. */
  readonly peak: number;
  /** The most that it changes per cell. */
  readonly steepest: number;
  /** Its slope per unit of length on most of the ground. Default: half the steepest. */
  readonly usualSlope?: number;
  /** The length that slopes are measured over where it is the tallest term. Default: a share of its wavelength. */
  readonly measuredOver?: number;
  /** Float32's error in it at an exact place, where that is not an octave's. */
  readonly error?: number;
  /** As a mask, the value that it fades to where a mesh is too coarse for it. Default 0. */
  readonly rest?: number;
  /** The noise whose corners its shader blends. */
  readonly noise?: LatticeNoiseName;
  /** Whether its lattice wraps around. */
  readonly wraps?: boolean;
  readonly moving: boolean;
  /** How its x and z cells change with the world's x and z. */
  readonly rates: Matrix;
  /** How its y cell changes with the world's y. Default 0. */
  readonly rateY?: number;
  cellsAt(x: number, y: number, z: number, t: number): Vec3;
  /** How many cells it has been shifted by at this time, which costs precision as distance does. */
  travel(t: number): number;

  /** A source that holds many wavelengths gates them itself. This gives it as a mesh carries it, with `whole` set. */
  filtered?(fineness: Fineness): Source;
  readonly whole?: number;
  /** The shortest of those wavelengths, if shading should add what the mesh lacks of them. */
  readonly finest?: number;
  /** The samples that its shader reads. */
  readonly pyramid?: Pyramid;
  readonly lattices?: readonly Lattice[];
  /** If it is a map on the ground: its smaller cell, and where it lies. */
  readonly map?: { readonly cell: number; readonly box: Box };

  /** The definition, in plain float64. One that damps finer sources adds its slope per cell to `slope`. */
  at(x: number, y: number, z: number, t: number, slope?: Float64Array): number;
  /** Adds `scales[n]` × its value to `sums[n]`, faster than a loop over `at`. */
  add?(points: Points, t: number, scales: Float64Array, sums: Float64Array, damping?: Damping): void;
  /**
   * The same over a tile, where it may be faster again. That is a multiple of 4 points, close together at y = 0, with
   * all the arrays in the workspace.
   */
  addTile?(tile: Points, t: number, amplitude: number, sums: Float64Array, damping?: Damping): void;
  /** Absent where it does not separate. */
  readonly factors?: Factoring;
  /** Whether its tabled shader reads a table of its lattice. */
  readonly needsTable?: boolean;
  /** How many cells to each side of a point's own it reads there. Default 0. */
  readonly tableMargin?: number;
}

/** Anything that the gate weighs. */
export interface Banded {
  readonly amplitude: number;
  /** The wavelength that the gate judges by: the stated one, shortened for folding, stretch and warp. */
  readonly band: number;
}

export interface Term extends Banded {
  readonly source: Source;
}

/** The factors of a term that the plan found separable. */
export function factorsOf({ source }: Term): Factoring {
  if (!source.factors) throw new Error(`This ${source.kind.name} is not separable.`);
  return source.factors;
}
