// Finds the waist of a long body.
import { vec3d } from 'wgpu-matrix';
import { sumOf } from './measures.js';

const [BINS, FEWEST_FACES] = [24, 8];

/** Each squaring doubles the power, so eigenvalues that differ in float64 are told apart. */
const SQUARINGS = 60;

function percentile(sorted: Float64Array, share: number): number {
  const rank = share * (sorted.length - 1);
  const below = sorted[Math.floor(rank)];
  return below + (rank % 1) * (sorted[Math.ceil(rank)] - below);
}

/** The direction in which points about the origin spread most: the longest column of a high power of Σ c·cᵀ. */
function longAxis(offsets: Float64Array): Float64Array {
  let matrix = new Float64Array(9);
  for (let at = 0; at < offsets.length; at += 3) {
    for (let entry = 0; entry < 9; entry++)
      matrix[entry] += offsets[at + (entry % 3)] * offsets[at + Math.floor(entry / 3)];
  }
  const row = (index: number): Float64Array => matrix.subarray(3 * index, 3 * index + 3);
  for (let round = 0; round < SQUARINGS; round++) {
    const trace = matrix[0] + matrix[4] + matrix[8] || 1;
    matrix = matrix.map((value) => value / trace);
    matrix = matrix.map((_, entry) => vec3d.dot(row(entry % 3), row(Math.floor(entry / 3))));
  }
  return vec3d.normalize([0, 1, 2].map(row).reduce((a, b) => (vec3d.len(b) > vec3d.len(a) ? b : a)));
}

/** How far each face lies, along the body's long axis, from where the body is thinnest. */
export function distancesFromNeck(centroids: Float64Array, areas: Float64Array): Float64Array {
  const weights = areas.map((area) => Math.max(area, 1e-18));
  const total = sumOf(weights);
  const middle = [0, 1, 2].map((axis) => sumOf(weights.map((each, face) => each * centroids[3 * face + axis])) / total);
  const offsets = centroids.map((value, at) => value - middle[at % 3]);
  const axis = longAxis(offsets);
  const offsetOf = (face: number): Float64Array => offsets.subarray(3 * face, 3 * face + 3);
  const along = areas.map((_, face) => vec3d.dot(offsetOf(face), axis));

  const sorted = along.toSorted();
  const [low, high] = [percentile(sorted, 0.2), percentile(sorted, 0.8)];
  const width = (high - low) / BINS;
  const radii = Array.from({ length: BINS }, (): number[] => []);
  along.forEach((place, face) => {
    if (place < low || place >= high) return;
    const bin = Math.min(BINS - 1, Math.floor((place - low) / width));
    radii[bin].push(Math.sqrt(Math.max(0, vec3d.lenSq(offsetOf(face)) - place ** 2)));
  });
  const girths = radii.map((bin) =>
    bin.length < FEWEST_FACES ? Infinity : percentile(Float64Array.from(bin).sort(), 0.9),
  );
  const least = Math.min(...girths);
  const neck = least < Infinity ? low + (girths.indexOf(least) + 0.5) * width : (low + high) / 2;
  return along.map((place) => Math.abs(place - neck));
}
