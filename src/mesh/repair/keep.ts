// The faces that relief is kept off.
import { InputError } from '../../errors.js';
import { show } from '../../recipe/validate.js';
import { boxOf, FACETED, sourceFacesOf, type Floats, type Geometry, type Mesh } from '../mesh.js';
import type { Room } from './room.js';

export const axisEnds = ['-x', '+x', '-y', '+y', '-z', '+z'] as const;

export type AxisEnd = (typeof axisEnds)[number];

export function parseEnd(name: string, text: string): AxisEnd {
  const end = axisEnds.find((each) => each === text.toLowerCase());
  if (end) return end;
  throw new InputError(
    `${name} is ${show(text)}. Give an end of an axis, such as -z for the base: ${axisEnds.join(', ')}.`,
  );
}

export interface KeepOptions {
  /** The ends of axes, such as `-z` for the base. The faces there stay where they are, and nothing is pushed past them. */
  keepFlat?: readonly AxisEnd[];
  /** Materials that take no relief, by their names or their numbers. */
  keepMaterials?: readonly (string | number)[];
  /** Triangles that take none, by their numbers from 0: as `readMesh` gave them, or else as `repairMesh` was given them, or else as they are now. */
  keepTriangles?: ArrayLike<number>;
}

export function keepsAny({ keepFlat, keepMaterials, keepTriangles }: KeepOptions): boolean {
  return Boolean(keepFlat?.length || keepMaterials?.length || keepTriangles?.length);
}

/** Of the diagonal. A vertex this near an end lies at it, which covers six digits of text. */
const AT_END = 1e-5;

/** A vertex may go this share of the way to an end, so that only the flat faces touch it. */
const TOWARDS_END = 0.8;

export interface End {
  readonly axis: number;
  /** How far a coordinate along the axis lies short of the end. It is 0 at it, and negative past it. */
  depthOf(this: void, coordinate: number): number;
}

export function endsOf(positions: ArrayLike<number>, names: readonly AxisEnd[] = []): End[] {
  if (names.length === 0) return [];
  const { low, high, diagonal } = boxOf(positions);
  return names.map((name) => {
    const axis = 'xyz'.indexOf(name[1]);
    return {
      axis,
      depthOf(coordinate) {
        const depth = name[0] === '-' ? coordinate - low[axis] : high[axis] - coordinate;
        return depth >= 0 && depth <= AT_END * diagonal ? 0 : depth;
      },
    };
  });
}

function materialNumbers(
  { materials = [] }: Mesh & { materials?: readonly { name: string }[] },
  wanted: readonly (string | number)[],
): Set<number> {
  return new Set(
    wanted.flatMap((each) => {
      if (typeof each === 'number') return each;
      const numbers = materials.flatMap(({ name }, number) => (name.normalize() === each.normalize() ? number : []));
      if (numbers.length > 0) return numbers;
      const names = materials.slice(0, 20).map(({ name }) => show(name));
      throw new InputError(
        `keepMaterials names ${show(each)}, which the mesh lacks. ` +
          (names.length > 0
            ? `Give some of ${names.join(', ')}${materials.length > 20 ? '…' : '.'}`
            : 'It has no materials, so leave that out.'),
      );
    }),
  );
}

/** 1 for each triangle that takes no relief. */
export function keptTriangles(
  mesh: Mesh,
  { keepFlat, keepMaterials = [], keepTriangles = [] }: KeepOptions,
): Uint8Array {
  const { positions, indices, materialIndices } = mesh;
  const [materials, chosen] = [materialNumbers(mesh, keepMaterials), new Set(Array.from(keepTriangles))];
  const [sources, ends] = [sourceFacesOf(mesh), endsOf(positions, keepFlat)];
  const kept = new Uint8Array(indices.length / 3);
  for (let triangle = 0; materials.size + chosen.size > 0 && triangle < kept.length; triangle++)
    kept[triangle] = +(
      materials.has(materialIndices?.[triangle] ?? -1) || chosen.has((sources?.[triangle] ?? triangle) % FACETED)
    );
  for (const { axis, depthOf } of ends) {
    const isAtEnd = (at: number): boolean => depthOf(positions[3 * indices[at] + axis]) === 0;
    for (let at = 0; at < indices.length; at += 3)
      if (isAtEnd(at) && isAtEnd(at + 1) && isAtEnd(at + 2)) kept[at / 3] = 1;
  }
  return kept;
}

/** `after` holds the displaced positions, and `heights` how far each vertex has moved. */
export function limitAtEnds(
  { positions }: Geometry,
  after: Floats,
  heights: Float64Array,
  ends: End[],
  room: Room,
): void {
  for (const { axis, depthOf } of ends) {
    for (let vertex = 0, at = axis; vertex < heights.length; vertex++, at += 3) {
      // The limit is the same whichever way a vertex moves, so that it scales the relief and cuts no peaks off.
      const depth = depthOf(positions[at]);
      room.limit(vertex, depth && (TOWARDS_END * depth * heights[vertex]) / Math.abs(after[at] - positions[at]));
    }
  }
}
