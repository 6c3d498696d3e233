// The faces of a part, as its designer would count them: a side, a bore, a fillet. They are what a click picks.
import { counting, faceVector, type Mesh } from '../mesh.js';
import { SHARP_COSINE } from '../shading.js';
import { cosineBetween, unitNormals } from './sharp-edges.js';
import { shellOf } from './shell.js';
import { Unions } from './unions.js';

/** Triangles within half a degree of each other lie in one plane. */
const FLAT_COSINE = Math.cos(Math.PI / 360);

/** A plane is a face of its own beside a curve if it has this share of all the area, and this many times the curve's next facet. */
const [LEAST_PLANE, PLANE_RATIO] = [0.01, 4];

/** A curved face with more of the area than this is a whole body, and is divided by the axis that it faces along. */
const MOST_CURVED = 0.5;

/** For each triangle, the lowest-numbered one of its face. */
export function facesOf(mesh: Mesh, shell = shellOf(mesh)): Uint32Array {
  const { indices, twins } = shell;
  const [normals, vector] = [unitNormals(shell), new Float64Array(3)];
  const areas = new Float64Array(indices.length / 3).map((_, triangle) => {
    faceVector(shell, 3 * triangle, vector);
    return Math.hypot(vector[0], vector[1], vector[2]);
  });
  const total = areas.reduce((sum, area) => sum + area);

  /** Each triangle's group, and each group's share of the area. */
  const groupBy = (belong: (one: number, other: number, cosine: number) => boolean): [Uint32Array, Float64Array] => {
    const unions = new Unions(areas.length);
    twins.forEach((twin, side) => {
      if (twin <= side || twins[twin] !== side) return;
      const [one, other] = [Math.floor(side / 3), Math.floor(twin / 3)];
      // A reversed facet is still part of its face.
      const sign = indices[side] === indices[twin] ? -1 : 1;
      if (belong(one, other, sign * cosineBetween(normals, one, other))) unions.join(one, other);
    });
    const [groups, shares] = [
      new Uint32Array(areas.length).map((_, at) => unions.rootOf(at)),
      new Float64Array(areas.length),
    ];
    groups.forEach((group, triangle) => (shares[group] += areas[triangle] / total));
    return [groups, shares];
  };
  const directionOf = (triangle: number): number => {
    const normal = [...normals.subarray(3 * triangle, 3 * triangle + 3)];
    return normal.map(Math.abs).indexOf(Math.max(...normal.map(Math.abs)));
  };

  const [planes, planeShares] = groupBy((_, __, cosine) => cosine > FLAT_COSINE);
  const isSmooth = (one: number, other: number, cosine: number): boolean => {
    const [a, b] = [planeShares[planes[one]], planeShares[planes[other]]];
    return cosine >= SHARP_COSINE && Math.max(a, b) < Math.max(LEAST_PLANE, PLANE_RATIO * Math.min(a, b));
  };
  const [faces, shares] = groupBy(isSmooth);
  const body = shares.findIndex((share, face) => share > MOST_CURVED && share > planeShares[face]);
  if (body < 0) return faces;
  return groupBy(
    (one, other, cosine) =>
      isSmooth(one, other, cosine) && (faces[one] !== body || directionOf(one) === directionOf(other)),
  )[0];
}

/** All the triangles of the faces that hold these. */
export function trianglesOfFaces(faces: Uint32Array, triangles: readonly number[]): Uint32Array {
  const chosen = new Set(triangles.map((triangle) => faces[triangle]));
  return faces.map((_, triangle) => triangle).filter((triangle) => chosen.has(faces[triangle]));
}

/** What `facesOf` gives, and the sides on each face's border, by their places in the mesh's indices. */
export function outlinedFaces(mesh: Mesh): { faces: Uint32Array; borders: Uint32Array } {
  const shell = shellOf(mesh);
  const faces = facesOf(mesh, shell);
  const borders = counting(shell.twins.length).filter((side) => {
    const twin = shell.twins[side];
    return twin === side || (twin >= 0 && faces[Math.floor(twin / 3)] !== faces[Math.floor(side / 3)]);
  });
  return { faces, borders };
}
