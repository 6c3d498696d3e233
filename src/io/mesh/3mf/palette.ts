// The colours of a 3MF that is being written. Named materials are base materials, and all else is one colour group.
import { saturate } from '../../../cpu/colors.js';
import type { LazyMesh } from '../lazy-mesh.js';
import { WHITE } from '../model.js';
import { HEX_COLOR } from './names.js';

export const [BASE_GROUP, COLOR_GROUP] = [1, 2];

function packed(color: ArrayLike<number>): number {
  let bits = 0;
  for (let part = 0; part < 4; part++) bits = (bits << 8) | Math.round(255 * saturate(color[part] ?? 1));
  return bits;
}

export function hexOf(bits: number): string {
  return `#${(bits >>> 0).toString(16).padStart(8, '0').toUpperCase().replace(/FF$/, '')}`;
}

export interface Palette {
  readonly bases: { name: string; color: number }[];
  readonly colors: number[];
  /** Writes a triangle's group, and then each corner's place in it. The group is 0 if the mesh has no colours. */
  read(this: void, triangle: number, dst: Uint32Array): void;
}

/** An object with any colours must have them on every triangle, so a triangle with none is white. */
export function paletteOf(mesh: LazyMesh): Palette {
  const { materials, groups, materialOf, corners } = mesh;
  const { color } = mesh.attributes;
  const used = groups.map(({ material }) => material).filter((material) => material in materials);
  const named = used.filter((material) => !HEX_COLOR.test(materials[material].name));
  const basePlaces = new Map(named.map((material, place) => [material, place]));
  const places = new Map<number, number>();
  const placeOf = (bits: number): number => places.get(bits) ?? places.set(bits, places.size).size - 1;
  const [vertices, values, bits] = [new Float64Array(3), new Float64Array(4), new Int32Array(3)];

  const read = (triangle: number, dst: Uint32Array): void => {
    if (!color && used.length === 0) return void dst.fill(0);
    const material = materialOf(triangle);
    const tint = materials[material]?.color ?? WHITE;
    const plain = packed(tint);
    bits.fill(plain);
    if (color) {
      corners.read(triangle, vertices);
      for (let corner = 0; corner < 3; corner++) {
        color.read(vertices[corner], values.fill(1));
        for (let part = 0; part < 4; part++) values[part] *= tint[part] ?? 1;
        bits[corner] = packed(values);
      }
    }
    const base = bits[0] === plain && bits[1] === plain && bits[2] === plain ? basePlaces.get(material) : undefined;
    dst[0] = base === undefined ? COLOR_GROUP : BASE_GROUP;
    for (let corner = 0; corner < 3; corner++) dst[corner + 1] = base ?? placeOf(bits[corner]);
  };

  // The groups come before the triangles in the file, so every colour is met once beforehand.
  const scratch = new Uint32Array(4);
  for (let triangle = 0; triangle < mesh.triangles; triangle++) read(triangle, scratch);
  return {
    bases: named.map((material) => ({ name: materials[material].name, color: packed(materials[material].color) })),
    colors: [...places.keys()],
    read,
  };
}
