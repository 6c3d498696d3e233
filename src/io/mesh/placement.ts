// glTF and MTL can each move a texture on its surface. Any other format is given UVs that already include the move.
import { copied, copiedAttributes } from '../../mesh/vertex-copies.js';
import { NO_MATERIAL, type FullMaterial, type Model, type Placement } from './model.js';

/** That of a texture which lies just where the UVs say. */
export const IN_PLACE: Placement = { uvs: 'uv', matrix: [1, 0, 0, 0, 1, 0], clamped: false };

const keyOf = ({ uvs, matrix }: Placement): string => `${uvs} ${matrix.join()}`;

/** The model with `uv` as each texture is sampled, but for the materials whose placement the format `holds`. */
export function withPlacedUvs(model: Model, holds: (material: FullMaterial) => boolean): Model {
  const { indices, materialIndices, attributes = {} } = model;
  const distinct = new Map([[keyOf(IN_PLACE), { ...IN_PLACE, number: 0 }]]);
  const placements = (model.materials ?? []).map((material: FullMaterial) => {
    const { placement = IN_PLACE } = material;
    if (!material.texture || holds(material) || !(placement.uvs in attributes)) return undefined;
    const key = keyOf(placement);
    if (!distinct.has(key)) distinct.set(key, { ...placement, number: distinct.size });
    return distinct.get(key);
  });
  if (distinct.size === 1) return model;

  // A vertex keeps its number under the first placement that uses it, and is copied for each other one.
  const count = model.positions.length / 3;
  const originals = Array.from({ length: count }, (_, vertex) => vertex);
  const numbers = new Array<number>(count).fill(-1);
  const copies = new Map<number, number>();
  const placedIndices = Uint32Array.from(indices, (vertex, at) => {
    const number = placements[materialIndices?.[Math.floor(at / 3)] ?? NO_MATERIAL]?.number ?? 0;
    if (numbers[vertex] < 0) numbers[vertex] = number;
    if (numbers[vertex] === number) return vertex;
    const key = number * count + vertex;
    if (!copies.has(key)) {
      copies.set(key, originals.push(vertex) - 1);
      numbers.push(number);
    }
    return copies.get(key) ?? vertex;
  });

  const byNumber = [...distinct.values()];
  const uvs = new Float64Array(2 * originals.length);
  originals.forEach((original, vertex) => {
    const { uvs: set, matrix } = byNumber[Math.max(0, numbers[vertex])];
    const [u = 0, v = 0] = attributes[set]?.values.subarray(2 * original, 2 * original + 2) ?? [];
    uvs[2 * vertex] = matrix[0] * u + matrix[1] * v + matrix[2];
    uvs[2 * vertex + 1] = matrix[3] * u + matrix[4] * v + matrix[5];
  });
  return {
    ...model,
    positions: copied(originals, model.positions, 3),
    indices: placedIndices,
    attributes: { ...copiedAttributes(originals, model), uv: { size: 2, values: uvs } },
  };
}
