// Where a vertex needs two normals or two UVs, it is copied. `originals` gives the old vertex of each new one.
import type { Attribute, Mesh } from './mesh.js';

/** `size` values for each new vertex. */
export function copied(originals: ArrayLike<number>, values: ArrayLike<number>, size: number): Float64Array {
  const copies = new Float64Array(size * originals.length);
  for (let vertex = 0; vertex < originals.length; vertex++)
    for (let part = 0; part < size; part++) copies[size * vertex + part] = values[size * originals[vertex] + part];
  return copies;
}

export function copiedAttributes(originals: ArrayLike<number>, { attributes = {} }: Mesh): Record<string, Attribute> {
  return Object.fromEntries(
    Object.entries(attributes).map(([name, { size, values }]) => [
      name,
      { size, values: copied(originals, values, size) },
    ]),
  );
}
