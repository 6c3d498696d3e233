/** Cells along a chunk's side. */
export const CELLS = 64;

/** Vertices along a chunk's side. */
export const SIDE = CELLS + 1;

/** A square of a quadtree. Level 0 is the finest, and square (0, 0) of every level starts at the origin. */
export interface Square {
  readonly level: number;
  readonly column: number;
  readonly row: number;
}

/** A square of ground. Vertex (i, j) is element j · size + i, and lies at (x + i · spacing, z + j · spacing). */
export interface Chunk {
  /** 0 is the finest. Each level has twice the spacing of the one before. */
  readonly level: number;
  readonly x: number;
  readonly z: number;
  /** Vertices along a side. */
  readonly size: number;
  readonly spacing: number;
  readonly heights: Float32Array;
  readonly low: number;
  readonly high: number;
}

export interface PaintedChunk extends Chunk {
  readonly normals: Float32Array;
  /** Linear red, green and blue. */
  readonly colors: Float32Array;
  /** One array for every four materials, with a byte for each. */
  readonly weights: readonly Uint32Array[];
}

export function keyOf(level: number, column: number, row: number): string {
  return `${level} ${column} ${row}`;
}

/** Along the ground, from a place to the nearest point of a square with this corner and width. */
export function gapTo(x: number, z: number, west: number, north: number, width: number): number {
  const across = Math.max(west - x, 0, x - west - width);
  const down = Math.max(north - z, 0, z - north - width);
  return Math.sqrt(across * across + down * down);
}

/** The column and row of each square of this width that comes within `reach` of a place. */
export function* squaresNear(x: number, z: number, reach: number, width: number): Generator<[number, number]> {
  for (let row = Math.floor((z - reach) / width); row * width < z + reach; row++)
    for (let column = Math.floor((x - reach) / width); column * width < x + reach; column++)
      if (gapTo(x, z, column * width, row * width, width) < reach) yield [column, row];
}
