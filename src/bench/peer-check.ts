// A peer has a noise of its own, so its output is held against a float64 twin of that noise, and not our reference.
import { unpackNormals } from '../gpu/packed-normals.js';
import { STANDARD_OCTAVES, STANDARD_SIZE, STANDARD_WAVES } from './standard-work.js';

/** The bytes of a grid of the standard size, in the formats of `GpuGrid`. */
export interface Outputs {
  readonly heights: ArrayBuffer;
  readonly normals: ArrayBuffer;
}

/** Coordinates are in cells, and time moves y. */
export type PeerNoise = (x: number, y: number, z: number, octave: number) => number;

/** In spacings. It allows for a peer's float32 coordinates and WGSL's own sine, and is at most 1/40 of the finest octave. */
const TOLERANCE = 0.01;

/** A prime, so that the vertices that are checked fall in every row and column. */
const EVERY = 499;

/** Blends a cell's corners. `corner` takes a lattice point, and the point's offset from it. */
export function latticeNoise(
  point: readonly number[],
  ease: (fraction: number) => number,
  corner: (cell: number[], offset: number[]) => number,
): number {
  let sum = 0;
  for (let bits = 0; bits < 8; bits++) {
    const cell = point.map((value, axis) => Math.floor(value) + ((bits >> axis) & 1));
    const offset = point.map((value, axis) => value - cell[axis]);
    sum += offset.reduce((weight, each) => weight * ease(1 - Math.abs(each)), corner(cell, offset));
  }
  return sum;
}

function standardHeight(noise: PeerNoise, x: number, z: number, time: number): number {
  let sum = 0;
  for (const { amplitude, frequency, phase, speed } of STANDARD_WAVES)
    sum += amplitude * Math.sin(2 * Math.PI * (frequency[0] * x + frequency[1] * z + speed * time) + phase);
  const { wavelength, amplitude, octaves, speed } = STANDARD_OCTAVES;
  for (let octave = 0; octave < octaves; octave++) {
    const cell = wavelength / 2 ** octave;
    sum += (amplitude / 2 ** octave) * noise(x / cell, (speed * time) / cell, z / cell, octave);
  }
  return sum;
}

/** Throws unless a peer's grid holds the heights of `twin`, and their normals. */
export function checkPeerHeights(
  name: string,
  outputs: Outputs,
  spacing: number,
  twin: (column: number, row: number) => number,
): void {
  const heights = new Float32Array(outputs.heights);
  const held = (index: number): number => Math.min(Math.max(index, 0), STANDARD_SIZE - 1);
  const stored = (column: number, row: number): number => heights[held(row) * STANDARD_SIZE + held(column)];
  for (let vertex = 0; vertex < STANDARD_SIZE ** 2; vertex += EVERY) {
    const [i, j] = [vertex % STANDARD_SIZE, Math.floor(vertex / STANDARD_SIZE)];
    const across = [stored(i - 1, j) - stored(i + 1, j), 2 * spacing, stored(i, j - 1) - stored(i, j + 1)];
    const normal = unpackNormals(new Int16Array(outputs.normals, 4 * vertex, 2));
    const error = Math.max(
      Math.abs(heights[vertex] - twin(i, j)) / spacing,
      ...across.map((each, axis) => Math.abs(normal[axis] - each / Math.hypot(...across))),
    );
    if (!(error <= TOLERANCE)) throw new Error(`${name} is wrong by ${error} at vertex (${i}, ${j}).`);
  }
}

/** Throws unless a peer's grid holds the standard work at `time`. A vertex's x and z are its column and row. */
export function checkPeerGrid(name: string, outputs: Outputs, noise: PeerNoise, time: number): void {
  checkPeerHeights(name, outputs, 1, (x, z) => standardHeight(noise, x, z, time));
}
