// Boulders as they are kept until the ground under them has its final shape.
import {
  checkMesh,
  counting,
  FACETED,
  inPrecisionOf,
  sourceFacesOf,
  type Attribute,
  type Mesh,
  type Reshaped,
} from '../mesh.js';
import { valuesAt, type Seats } from './seats.js';
import type { Stone } from './stone-shapes.js';

/** It is plain data, so a worker can make it. */
export interface Boulders {
  readonly seats: Seats;
  /** The ground's triangle under each. */
  readonly faces: Uint32Array;
  /** x, y, z of each vertex, from its boulder's seat. */
  readonly offsets: Float64Array;
  /** The boulder of each vertex. */
  readonly owners: Uint32Array;
  readonly indices: Uint32Array;
  /** Whether each is shaded face by face, in a file that holds normals. */
  readonly faceted: Uint8Array;
}

function joined<List extends Float64Array | Uint32Array>(list: List, parts: readonly ArrayLike<number>[]): List {
  let at = 0;
  for (const part of parts) {
    list.set(part, at);
    at += part.length;
  }
  return list;
}

/** `stoneAt` gives each boulder in turn, measured from its seat. */
export function gatherBoulders(places: Pick<Boulders, 'seats' | 'faces'>, stoneAt: (n: number) => Stone): Boulders {
  const [offsets, indices]: number[][][] = [[], []];
  const faceted = new Uint8Array(places.faces.length);
  let [vertices, corners] = [0, 0];
  for (let n = 0; n < places.faces.length; n++) {
    const stone = stoneAt(n);
    faceted[n] = Number(stone.faceted ?? false);
    offsets.push(stone.points.flat());
    indices.push(stone.indices.map((vertex) => vertices + vertex));
    vertices += stone.points.length;
    corners += stone.indices.length;
  }
  const owners = offsets.map(({ length }, n) => new Array<number>(length / 3).fill(n));
  return {
    ...places,
    faceted,
    offsets: joined(new Float64Array(3 * vertices), offsets),
    owners: joined(new Uint32Array(vertices), owners),
    indices: joined(new Uint32Array(corners), indices),
  };
}

/** Those that are marked 1. */
export function bouldersWhere(boulders: Boulders, marks: Uint8Array): Boulders {
  const { seats, faces, faceted, offsets, owners, indices } = boulders;
  const numbered = (isKept: ArrayLike<number>): Uint32Array => {
    let count = 0;
    return Uint32Array.from(isKept, (each) => (count += each) - 1);
  };
  const [numbers, vertices] = [numbered(marks), numbered(owners.map((owner) => marks[owner]))];
  const ofSeat = (_: number, at: number): number => marks[Math.floor(at / 3)];
  return {
    seats: { corners: seats.corners.filter(ofSeat), shares: seats.shares.filter(ofSeat) },
    faces: faces.filter((_, n) => marks[n]),
    faceted: faceted.filter((_, n) => marks[n]),
    offsets: offsets.filter((_, at) => marks[owners[Math.floor(at / 3)]]),
    owners: owners.filter((owner) => marks[owner]).map((owner) => numbers[owner]),
    indices: indices.filter((vertex) => marks[owners[vertex]]).map((vertex) => vertices[vertex]),
  };
}

/** The ground, and then its boulders. Each takes the UVs, the colour and the material of its seat. */
export function withBoulders<Input extends Mesh>(ground: Input, boulders: Boulders): Reshaped<Input> {
  const { seats, faces, offsets, owners } = boulders;
  const { positions, indices } = checkMesh(ground);
  const count = positions.length / 3;
  const extended = ({ size, values }: Attribute, added?: Float64Array): Attribute => {
    const atSeats = valuesAt(seats, values, size);
    const own = new Float64Array(size * owners.length).map(
      (_, at) => atSeats[size * owners[Math.floor(at / size)] + (at % size)] + (added?.[at] ?? 0),
    );
    return { size, values: inPrecisionOf(values, joined(new Float64Array(values.length + own.length), [values, own])) };
  };
  const { attributes, materialIndices } = ground;
  const inherited = (given: ArrayLike<number>, ifFaceted: number): Uint32Array => {
    const own = new Uint32Array(boulders.indices.length / 3).map((_, face) => {
      const owner = owners[boulders.indices[3 * face]];
      return given[faces[owner]] | (boulders.faceted[owner] * ifFaceted);
    });
    return joined(new Uint32Array(given.length + own.length), [given, own]);
  };
  return {
    ...ground,
    positions: extended({ size: 3, values: positions }, offsets).values as Reshaped<Input>['positions'],
    indices: joined(new Uint32Array(indices.length + boulders.indices.length), [
      indices,
      boulders.indices.map((vertex) => count + vertex),
    ]),
    ...(attributes && {
      attributes: Object.fromEntries(Object.entries(attributes).map(([name, each]) => [name, extended(each)])),
    }),
    ...(materialIndices && { materialIndices: inherited(materialIndices, 0) }),
    sourceFaces: inherited(sourceFacesOf(ground) ?? counting(indices.length / 3), FACETED),
  };
}
