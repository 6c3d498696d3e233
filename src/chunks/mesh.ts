// A chunk's vertices as they are drawn.
import { onTriangles } from '../cpu/surface.js';
import { CELLS, SIDE, type Chunk, type PaintedChunk } from './chunk.js';
import { GRID_VERTICES, RIM, VERTICES } from './topology.js';
import type { Node } from './tree.js';

/** The vertices to draw with `ChunkStream.indices`. The stream rewrites these arrays, and uses them again for other ground. */
export interface ChunkMesh {
  readonly visible: boolean;
  /** What it shows now. Put the mesh at (chunk.x, 0, chunk.z). */
  readonly chunk: Chunk;
  /** Its lowest and highest y. */
  readonly low: number;
  readonly high: number;
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  /** Linear red, green and blue. */
  readonly colors: Float32Array;
  /** u runs east and v north. */
  readonly uvs: Float32Array;
  /** One array for every four of `ChunkStream.materials`, with a byte for each. A vertex's bytes sum to about 255. */
  readonly weights: readonly Uint8Array[];
}

/** In cells: how far the skirt hangs, and how far it flares, so that it also closes a gap that is seen from above. */
const [HANG, FLARE] = [1 / 2, 1 / 64];

/** UVs start again after about so many repeats, before float32 could blur them. */
const MOST_REPEATS = 1024;

/** For each vertex, the two of the parent's quarter that it lies midway between. They are one where it lies on a vertex. */
const [FIRST, SECOND] = [0, 1].map((end) =>
  Uint16Array.from({ length: GRID_VERTICES }, (_, vertex) => {
    const [i, j] = [vertex % SIDE, Math.floor(vertex / SIDE)];
    return ((j + end) >> 1) * SIDE + ((i + 1 - end) >> 1);
  }),
);

const shares = new Float32Array(GRID_VERTICES);

/** Fills `shares`. Along an edge they depend on its two corners' weights alone, to the bit, so neighbours agree. */
function spread([northWest, northEast, southWest, southEast]: readonly number[]): void {
  for (let j = 0, at = 0; j < SIDE; j++) {
    const west = ((CELLS - j) * northWest + j * southWest) / CELLS;
    const east = ((CELLS - j) * northEast + j * southEast) / CELLS;
    for (let i = 0; i < SIDE; i++) shares[at++] = ((CELLS - i) * west + i * east) / CELLS;
  }
}

function blendHeights(own: Float32Array, coarse: Float32Array, quarter: number, dst: Float32Array): void {
  for (let at = 0; at < GRID_VERTICES; at++) {
    const beneath = 0.5 * (coarse[quarter + FIRST[at]] + coarse[quarter + SECOND[at]]);
    dst[3 * at + 1] = shares[at] * own[at] + (1 - shares[at]) * beneath;
  }
}

function blendTriples(own: Float32Array, coarse: Float32Array, quarter: number, dst: Float32Array): void {
  for (let vertex = 0, at = 0; vertex < GRID_VERTICES; vertex++, at += 3) {
    const a = 3 * (quarter + FIRST[vertex]);
    const b = 3 * (quarter + SECOND[vertex]);
    const share = shares[vertex];
    const rest = 0.5 - 0.5 * share;
    dst[at] = share * own[at] + rest * (coarse[a] + coarse[b]);
    dst[at + 1] = share * own[at + 1] + rest * (coarse[a + 1] + coarse[b + 1]);
    dst[at + 2] = share * own[at + 2] + rest * (coarse[a + 2] + coarse[b + 2]);
  }
}

const EVEN = 0x00ff00ff;

/** Blends the even bytes of three words at once. `share` is out of 128. */
function blendEven(own: number, a: number, b: number, share: number): number {
  const sum = Math.imul(own & EVEN, 2 * share) + Math.imul((a & EVEN) + (b & EVEN), 128 - share) + 0x00800080;
  return (sum >>> 8) & EVEN;
}

function blendBytes(own: Uint32Array, coarse: Uint32Array, quarter: number, dst: Uint32Array): void {
  for (let at = 0; at < GRID_VERTICES; at++) {
    const word = own[at] | 0;
    const a = coarse[quarter + FIRST[at]] | 0;
    const b = coarse[quarter + SECOND[at]] | 0;
    const share = (128 * shares[at]) | 0;
    dst[at] = blendEven(word, a, b, share) | (blendEven(word >> 8, a >> 8, b >> 8, share) << 8);
  }
}

export class ChunkVertices implements ChunkMesh {
  visible = false;
  chunk: PaintedChunk;
  low = 0;
  high = 0;
  readonly positions = new Float32Array(3 * VERTICES);
  readonly normals = new Float32Array(3 * VERTICES);
  readonly colors = new Float32Array(3 * VERTICES);
  readonly uvs = new Float32Array(2 * VERTICES);
  readonly weights: readonly Uint8Array[];
  readonly #words: readonly Uint32Array[];

  constructor(chunk: PaintedChunk) {
    this.chunk = chunk;
    this.#words = chunk.weights.map(() => new Uint32Array(VERTICES));
    this.weights = this.#words.map(({ buffer }) => new Uint8Array(buffer));
  }

  /** Moves it to a chunk. `blend` must follow. */
  place(chunk: PaintedChunk, uvSize: number): void {
    const { x, z, spacing } = chunk;
    const { positions, uvs } = this;
    const [u, v] = [x / uvSize, -z / uvSize].map((start) => start - MOST_REPEATS * Math.round(start / MOST_REPEATS));
    const flared = (index: number): number => (index === 0 ? -FLARE : index === CELLS ? CELLS + FLARE : index);
    const put = (vertex: number, i: number, j: number): void => {
      positions[3 * vertex] = i * spacing;
      positions[3 * vertex + 2] = j * spacing;
      uvs[2 * vertex] = u + (i * spacing) / uvSize;
      uvs[2 * vertex + 1] = v - (j * spacing) / uvSize;
    };
    for (let j = 0; j < SIDE; j++) for (let i = 0; i < SIDE; i++) put(j * SIDE + i, i, j);
    for (let at = 0; at < RIM.length; at++)
      put(GRID_VERTICES + at, flared(RIM[at] % SIDE), flared(Math.floor(RIM[at] / SIDE)));
    this.chunk = chunk;
    this.visible = true;
  }

  /** Writes the chunk's own ground where its corners' weights are 1, and its parent's where they are 0. */
  blend({ chunk, parent, column, row }: Node, corners: readonly number[]): void {
    const coarse = parent && corners.some((weight) => weight < 1) ? parent.chunk : chunk;
    const { positions, normals, colors } = this;
    if (coarse === chunk) {
      for (let at = 0; at < GRID_VERTICES; at++) positions[3 * at + 1] = chunk.heights[at];
      normals.set(chunk.normals);
      colors.set(chunk.colors);
      this.#words.forEach((words, group) => words.set(chunk.weights[group]));
    } else {
      const quarter = (CELLS / 2) * ((row & 1) * SIDE + (column & 1));
      spread(corners);
      blendHeights(chunk.heights, coarse.heights, quarter, positions);
      blendTriples(chunk.normals, coarse.normals, quarter, normals);
      blendTriples(chunk.colors, coarse.colors, quarter, colors);
      this.#words.forEach((words, group) => blendBytes(chunk.weights[group], coarse.weights[group], quarter, words));
    }
    this.#hangSkirt();
    this.low = Math.min(chunk.low, coarse.low) - HANG * chunk.spacing;
    this.high = Math.max(chunk.high, coarse.high);
  }

  /** The height of its triangles, at a place within it. */
  heightAt(x: number, z: number): number {
    const { chunk, positions } = this;
    const across = (x - chunk.x) / chunk.spacing;
    const down = (z - chunk.z) / chunk.spacing;
    const i = Math.min(CELLS - 1, across | 0);
    const j = Math.min(CELLS - 1, down | 0);
    const at = 3 * (j * SIDE + i) + 1;
    const below = at + 3 * SIDE;
    return onTriangles(positions[at], positions[at + 3], positions[below], positions[below + 3], across - i, down - j);
  }

  #hangSkirt(): void {
    const { positions, normals, colors } = this;
    for (let at = 0; at < RIM.length; at++) {
      const from = 3 * RIM[at];
      const to = 3 * (GRID_VERTICES + at);
      positions[to + 1] = positions[from + 1] - HANG * this.chunk.spacing;
      for (let axis = 0; axis < 3; axis++) {
        normals[to + axis] = normals[from + axis];
        colors[to + axis] = colors[from + axis];
      }
    }
    for (const words of this.#words) for (let at = 0; at < RIM.length; at++) words[GRID_VERTICES + at] = words[RIM[at]];
  }
}
