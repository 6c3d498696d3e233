// Reads a pyramid between its samples. shaders/field/pyramid.wgsl is the GPU's twin.
import { sampleIndex, type Beyond, type Level, type Pyramid } from './pyramid.js';

/** In cells: the shortest wavelength that a grid of those cells carries whole, under the usual gate. */
export const WHOLE_CELLS = 2 + Math.SQRT2;

/** How far the cubics can swing, as a multiple of half the samples' range. */
const OVERSHOOT = 1.25 ** 2;

/** Nearer than this to a sample, in cells, a point is on it. Float64 puts a grid's vertices no nearer. */
const ON_SAMPLE = 1e-8;

/** The least and the most that a sampler can give. */
export function reachOf({ range: [low, high] }: Pyramid): [number, number] {
  const [middle, half] = [(low + high) / 2, (OVERSHOOT * (high - low)) / 2];
  return [middle - half, middle + half];
}

/** Catmull and Rom's cubic between b and c. It passes through the samples, with a continuous slope. */
function cubic(a: number, b: number, c: number, d: number, t: number): number {
  return b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

/** That cubic along both axes, over 4 × 4 nodes in rows of `width`. `first` is the node before the point's cell. */
export function bicubic(nodes: Float32Array, first: number, width: number, u: number, v: number): number {
  const b = first + width;
  const c = b + width;
  const d = c + width;
  return cubic(
    cubic(nodes[first], nodes[first + 1], nodes[first + 2], nodes[first + 3], u),
    cubic(nodes[b], nodes[b + 1], nodes[b + 2], nodes[b + 3], u),
    cubic(nodes[c], nodes[c + 1], nodes[c + 2], nodes[c + 3], u),
    cubic(nodes[d], nodes[d + 1], nodes[d + 2], nodes[d + 3], u),
    v,
  );
}

const block = new Float64Array(16);

function levelAt({ across, down, samples }: Level, beyond: Beyond, x: number, z: number): number {
  const column = Math.floor(x + ON_SAMPLE);
  const row = Math.floor(z + ON_SAMPLE);
  const u = x - column < ON_SAMPLE ? 0 : x - column;
  const v = z - row < ON_SAMPLE ? 0 : z - row;
  const width = across.count;
  if (column > 0 && row > 0 && column + 2 < width && row + 2 < down.count) {
    const b = row * width + column - 1;
    if (u === 0 && v === 0) return samples[b + 1];
    return bicubic(samples, b - width, width, u, v);
  }
  for (let n = 0; n < 16; n++) {
    const i = sampleIndex(column - 1 + (n & 3), across, beyond);
    const j = sampleIndex(row - 1 + (n >> 2), down, beyond);
    block[n] = i < 0 || j < 0 ? 0 : samples[j * width + i];
  }
  const line = (at: number): number => cubic(block[at], block[at + 1], block[at + 2], block[at + 3], u);
  return cubic(line(0), line(4), line(8), line(12), v);
}

/**
 * The level that has no wavelength much under `whole` of the finest cells, and the share of the next to mix into it. A
 * level serves grids as fine as itself, and has given way to the next by the time that they are √2 times as coarse.
 */
export function levelsAt(whole: number, depth: number): { level: number; share: number } {
  const octaves = Math.min(depth - 1, Math.log2(Math.max(1, whole / WHOLE_CELLS)));
  const share = Math.max(0, 2 * ((octaves % 1) - 1e-3));
  return share >= 1 ? { level: Math.floor(octaves) + 1, share: 0 } : { level: Math.floor(octaves), share };
}

/** The surface at a place in the finest cells, as `levelsAt` filters it. */
export function samplerOf(pyramid: Pyramid, whole: number): (x: number, z: number) => number {
  const { level: first, share } = levelsAt(whole, pyramid.depth);
  const finest = pyramid.level(0);
  const samplerAt = (index: number): ((x: number, z: number) => number) => {
    const level = pyramid.level(index);
    const [byX, byZ] = [level.across.cells / finest.across.cells, level.down.cells / finest.down.cells];
    return (x, z) => levelAt(level, pyramid.beyond, x * byX, z * byZ);
  };
  if (share === 0) return samplerAt(first);
  const [fine, coarse] = [0, 1].map((next) => samplerAt(first + next));
  return (x, z) => fine(x, z) * (1 - share) + coarse(x, z) * share;
}
