import earcut from 'earcut';
import { InputError } from '../../errors.js';
import type { StatedNormals } from '../../mesh/shading.js';
import { requireCorners, requireTriangles } from './limits.js';
import { NO_MATERIAL, type ReadContext, type ReadModel } from './model.js';

/** The triangles of a planar polygon, convex or not, as places in its ring. There are always n − 2, wound as it is. */
function triangulate(ring: readonly number[][]): number[] {
  // The sum of the edges' cross products is the normal. Dropping its largest axis keeps the polygon's shape.
  const normal = [0, 1, 2].map((axis) => {
    const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    return ring.reduce((sum, point, at) => {
      const next = ring[(at + 1) % ring.length];
      return sum + (point[u] - next[u]) * (point[v] + next[v] - 2 * ring[0][v]);
    }, 0);
  });
  const sizes = normal.map(Math.abs);
  const axis = sizes.indexOf(Math.max(...sizes));
  const flat = ring.flatMap((point) => [point[(axis + 1) % 3] * (Math.sign(normal[axis]) || 1), point[(axis + 2) % 3]]);
  const triangles = earcut(flat);

  // Ear clipping skips corners that lie on a straight run. A neighbour may use them, so each is put back: by cutting
  // the triangle whose side passes over it, or else as a triangle of no area.
  const used = new Set(triangles);
  if (used.size === 0) return ring.slice(2).flatMap((_, at) => [0, at + 1, at + 2]);
  const step = (corner: number, by: number): number => {
    do corner = (corner + by + ring.length) % ring.length;
    while (!used.has(corner));
    return corner;
  };
  ring.forEach((_, corner) => {
    if (used.has(corner)) return;
    const [before, after] = [step(corner, -1), step(corner, 1)];
    const at = triangles.findIndex(
      (each, place) => each === before && triangles[place - (place % 3) + ((place + 1) % 3)] === after,
    );
    if (at < 0) triangles.push(before, corner, after);
    else {
      triangles.push(before, corner, triangles[at - (at % 3) + ((at + 2) % 3)]);
      triangles[at] = corner;
    }
    used.add(corner);
  });
  return triangles;
}

/** A vertex is a position, a UV and a colour, each by its place in the file's own list. */
const [POSITION, UV, COLOR, PARTS] = [0, 1, 2, 3];

/** Collects the polygons of a file whose corners pair a position with a UV, into a mesh with one index a corner. */
export class ModelBuilder {
  /** The file's own lists, which its reader fills. Colours are red, green, blue and opacity. */
  readonly positions: number[] = [];
  readonly colors: number[] = [];
  readonly uvs: number[] = [];
  /** A reader that fills this gives `addPolygon` each corner's place in it. */
  readonly normals: number[] = [];
  material = NO_MATERIAL;
  /** Each vertex's parts, and the vertices so far at each position. */
  readonly #parts: number[] = [];
  readonly #firstAt: number[] = [];
  readonly #others = new Map<string, number>();
  readonly #indices: number[] = [];
  readonly #normalIndices: number[] = [];
  readonly #materials: number[] = [];
  /** The number that the file gives its first position. */
  readonly #base: number;

  constructor(base: 0 | 1) {
    this.#base = base;
  }

  /** `uvs` holds −1 for a corner with none. Without a `color` for the whole face, each corner has its position's. */
  addPolygon(positions: readonly number[], uvs?: readonly number[], color?: number, normals?: readonly number[]): void {
    if (positions.length < 3)
      throw new InputError(`a face has ${positions.length} corners, and needs 3. The file may be cut short.`);
    requireCorners(positions.length);
    const vertices = positions.map((position, corner) =>
      this.#vertexFor(position, uvs?.[corner] ?? -1, color ?? position),
    );
    const corners =
      positions.length === 3
        ? [0, 1, 2]
        : triangulate(positions.map((position) => this.positions.slice(3 * position, 3 * position + 3)));
    if (normals && this.normals.length > 0) {
      while (this.#normalIndices.length < this.#indices.length) this.#normalIndices.push(-1);
      for (const corner of corners) this.#normalIndices.push(normals[corner]);
    }
    for (const corner of corners) this.#indices.push(vertices[corner]);
    while (3 * this.#materials.length < this.#indices.length) this.#materials.push(this.material);
    requireTriangles(this.#materials.length);
  }

  /** The vertices that faces use, in the order of the file's positions. */
  finish({ warn }: ReadContext): ReadModel {
    const parts = this.#parts;
    const order = Uint32Array.from({ length: parts.length / PARTS }, (_, vertex) => vertex).sort(
      (a, b) => parts[PARTS * a] - parts[PARTS * b] || a - b,
    );
    const places = new Uint32Array(order.length);
    order.forEach((vertex, place) => (places[vertex] = place));
    const gather = (list: number[], size: number, part: number, absent: number): Float64Array =>
      new Float64Array(size * order.length).map((_, at) => {
        const value = list[size * parts[PARTS * order[Math.floor(at / size)] + part] + (at % size)] ?? absent;
        if (Number.isFinite(value)) return value;
        warn(`${part === UV ? 'UVs' : 'Colours'} that are not numbers are read as ${absent}.`);
        return absent;
      });
    const hasUvs = parts.some((uv, at) => at % PARTS === UV && uv >= 0);
    // Colours are from 0 to 1, but some exporters write 0 to 255.
    const colors = gather(this.colors, this.colors.length > 0 ? 4 : 0, COLOR, 1);
    if (colors.some((value, at) => at % 4 < 3 && value > 2))
      colors.forEach((value, at) => (at % 4 < 3 || value > 1) && (colors[at] = value / 255));
    return {
      positions: gather(this.positions, 3, POSITION, 0),
      indices: new Uint32Array(this.#indices).map((vertex) => places[vertex]),
      attributes: {
        ...(hasUvs && { uv: { size: 2, values: gather(this.uvs, 2, UV, 0) } }),
        ...(colors.length > 0 && { color: { size: 4, values: colors } }),
      },
      ...(this.#normalIndices.length > 0 && {
        shading: {
          normals: Float32Array.from(this.normals),
          normalIndices: Int32Array.from(this.#normalIndices),
        } satisfies StatedNormals,
      }),
      ...(this.#materials.some((material) => material !== NO_MATERIAL) && {
        materialIndices: new Uint32Array(this.#materials),
      }),
    };
  }

  #vertexFor(position: number, uv: number, color: number): number {
    const add = (): number => this.#parts.push(position, uv, color) / PARTS - 1;
    while (this.#firstAt.length <= position) this.#firstAt.push(-1);
    if (this.#firstAt[position] < 0) {
      this.#requireFinite(position);
      this.#firstAt[position] = add();
    }
    const first = this.#firstAt[position];
    if (this.#parts[PARTS * first + UV] === uv && this.#parts[PARTS * first + COLOR] === color) return first;
    const key = `${position}/${uv}/${color}`;
    const other = this.#others.get(key) ?? add();
    this.#others.set(key, other);
    return other;
  }

  #requireFinite(position: number): void {
    for (let at = 3 * position; at < 3 * position + 3; at++) {
      if (!Number.isFinite(this.positions[at]))
        throw new InputError(
          `a face uses vertex ${position + this.#base}, whose coordinates are not all finite. Remove the face, or export the file again.`,
        );
    }
  }
}
