// Smooth ponds: the region mask, with soft shores, as a function of place. So they lie alike however finely a mesh is cut.
import { deriveSeed } from '../../noise/hash.js';
import type { Ponds } from '../../recipe/body.js';
import { octaveTerm } from '../../sources/octave/octave.js';
import { areaOf } from '../info.js';
import { boxOf, type Floats, type Geometry } from '../mesh.js';
import { subdivide } from '../subdivide.js';
import { edgeForFaces, facesWithin } from '../target-edge.js';
import { faceAreas, faceCentroids } from './measures.js';
import { regionMask } from './region-mask.js';

/** The mask is taken on about this many faces, and no more than four times as many. */
const MASK_FACES = 50_000;

/** The blur's cells: this many to a shore, and no more than this many to the mesh's diagonal. */
const [CELLS_PER_SHORE, MOST_CELLS] = [2.5, 150];

/** The usual shore, as a share of the diagonal. */
const USUAL_SHORE = 1 / 30;

/** Empty cells around the mesh, for the blur and the interpolation to reach into. */
const BORDER = 3;

/** Faces that are small beside a shore, with the mask of each. */
function maskedFaces(
  source: Geometry,
  { fraction, method, wavelength }: Ponds,
  seed: number,
): [Geometry, Float64Array] {
  const options = { smoothFraction: fraction, method, seed, wavelength };
  const cap = { faces: source.indices.length / 3 + 4 * MASK_FACES, vertices: Infinity };
  let targetEdge = edgeForFaces(areaOf(source), MASK_FACES);
  while (!facesWithin(source, targetEdge, cap)) targetEdge *= 2;
  // Flat subdivision leaves no bend inside a face, so bends are measured on the source, and inherited.
  const bends = method === 'slope' ? regionMask(source, { ...options, weld: true }) : undefined;
  const fine = subdivide({ ...source, materialIndices: bends }, { targetEdge, maxFaces: cap.faces });
  return [fine, fine.materialIndices ? Float64Array.from(fine.materialIndices) : regionMask(fine, options)];
}

/** Blurs by 1, 2, 1, along the axis whose neighbours lie `stride` apart. */
function blurred(values: Float64Array, stride: number): Float64Array {
  const result = new Float64Array(values.length);
  for (let at = stride; at < values.length - stride; at++)
    result[at] = values[at - stride] + 2 * values[at] + values[at + stride];
  return result;
}

/** Returns a function that gives, for points on the source, 0 in a pond and 1 on rough ground. */
export function roughnessOf(source: Geometry, ponds: Ponds, seed: number): (points: Floats) => Float64Array {
  const { low, high, diagonal } = boxOf(source.positions);
  if (ponds.fraction === 0 || ponds.fraction === 1 || areaOf(source) === 0)
    return (points) => new Float64Array(points.length / 3).fill(ponds.fraction < 1 ? 1 : 0);
  const cell = Math.max((ponds.shore ?? USUAL_SHORE * diagonal) / CELLS_PER_SHORE, diagonal / MOST_CELLS);
  const sides = high.map((end, axis) => Math.ceil((end - low[axis]) / cell) + 2 * BORDER + 1);
  const strides = [1, sides[0], sides[0] * sides[1]];
  const forCorners = (points: Floats, at: number, visit: (node: number, share: number) => void): void => {
    const x = (points[at] - low[0]) / cell + BORDER;
    const y = (points[at + 1] - low[1]) / cell + BORDER;
    const z = (points[at + 2] - low[2]) / cell + BORDER;
    for (let corner = 0; corner < 8; corner++) {
      const i = Math.floor(x) + (corner & 1);
      const j = Math.floor(y) + ((corner >> 1) & 1);
      const k = Math.floor(z) + (corner >> 2);
      visit(i + j * strides[1] + k * strides[2], (1 - Math.abs(x - i)) * (1 - Math.abs(y - j)) * (1 - Math.abs(z - k)));
    }
  };

  const [faces, mask] = maskedFaces(source, ponds, seed);
  const centroids = faceCentroids(faces);
  let [all, smooth]: Float64Array[] = [0, 1].map(() => new Float64Array(strides[2] * sides[2]));
  faceAreas(faces).forEach((area, face) =>
    forCorners(centroids, 3 * face, (node, share) => {
      all[node] += (share * area) / cell ** 2;
      smooth[node] += ((1 - mask[face]) * share * area) / cell ** 2;
    }),
  );
  for (const stride of [...strides, ...strides]) [all, smooth] = [blurred(all, stride), blurred(smooth, stride)];

  // Noise gives the shores bays and spits.
  const bays = octaveTerm({ noise: 'gradient', wavelength: 2 * cell, amplitude: 1, speed: 0 }, deriveSeed(seed, 1), 0);
  return (points) =>
    new Float64Array(points.length / 3).map((_, point) => {
      let [area, flooded] = [0, 0];
      forCorners(points, 3 * point, (node, share) => {
        area += share * all[node];
        flooded += share * smooth[node];
      });
      const rough = area > 0 ? 1 - flooded / area : 1;
      if (rough === 0 || rough === 1) return rough;
      const noise = bays.source.at(points[3 * point], points[3 * point + 1], points[3 * point + 2], 0);
      const ashore = Math.min(1, Math.max(0, 0.5 + 1.5 * (rough - 0.5 + rough * (1 - rough) * noise)));
      return ashore * ashore * (3 - 2 * ashore);
    });
}
