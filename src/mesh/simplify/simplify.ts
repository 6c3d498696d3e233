// Greedy insertion, from Garland and Heckbert, "Fast Polygonal Approximation of Terrains and Height Fields" (1995): the
// grid point that lies farthest from the mesh becomes a vertex, again and again. Delatin does the same, but cannot be
// told to keep a border.
import { nextCorner } from '../edges.js';
import { simplifyBorder, type HeightGrid } from './border.js';
import { Footprint } from './footprint.js';
import { grown, Queue } from './queue.js';
import { NO_TWIN, Triangulation } from './triangulation.js';

export interface SimplifyOptions {
  /** It stops at whichever of these it reaches first. */
  readonly maxError: number;
  readonly maxTriangles: number;
  /** How many more triangles each vertex on the border counts for. */
  readonly rimCost: number;
  /** Whether each side must depend on its own heights alone, so that it meets a neighbour's. */
  readonly meets: boolean;
  /** Awaited now and then, with the number of triangles so far. */
  readonly pace: (triangles: number) => Promise<void>;
}

export interface Simplified {
  /** Each vertex's index in the grid. */
  readonly points: Int32Array;
  readonly indices: Int32Array;
  /** The largest vertical distance from any point of the grid. */
  readonly error: number;
}

/** Grid points that are looked at between two calls of `pace`. */
const POINTS_PER_PACE = 2 ** 17;

/** A triangulation, and the point that each of its triangles wants next. */
class Insertion {
  readonly mesh: Triangulation;
  /** The triangles whose error is too large. */
  readonly queue = new Queue();
  /** For each triangle: that point's index in the grid, and its error. */
  wanted = new Int32Array(2);
  errors = new Float64Array(2);
  looked = 0;
  readonly #footprint = new Footprint();

  /** With a `border`, those points come first, and no other on the border is taken. */
  constructor(
    private readonly grid: HeightGrid,
    private readonly maxError: number,
    private readonly border?: ReadonlySet<number>,
  ) {
    this.mesh = new Triangulation(grid.columns, grid.rows);
    this.#judge(0);
    this.#judge(1);
  }

  add(triangle: number, point: number): void {
    const { mesh, grid } = this;
    mesh.add(triangle, point % grid.columns, Math.floor(point / grid.columns));
    if (mesh.triangles > this.wanted.length) {
      this.wanted = grown(this.wanted, 2 * mesh.triangles);
      this.errors = grown(this.errors, 2 * mesh.triangles);
    }
    for (const made of mesh.made) this.#judge(made);
  }

  #judge(triangle: number): void {
    if (this.border && this.#wantsBorder(triangle, this.border)) this.errors[triangle] = Infinity;
    else this.#measure(triangle);
    if (this.errors[triangle] > this.maxError) this.queue.set(triangle, this.errors[triangle]);
    else this.queue.remove(triangle);
  }

  /** Whether a point of the border lies on one of its edges. It wants the one nearest the edge's middle. */
  #wantsBorder(triangle: number, border: ReadonlySet<number>): boolean {
    const { xs, ys, corners, twins } = this.mesh;
    for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
      if (twins[edge] !== NO_TWIN) continue;
      const [from, to] = [corners[edge], corners[nextCorner(edge)]];
      const [start, end] = [from, to].map((vertex) => ys[vertex] * this.grid.columns + xs[vertex]);
      const cells = Math.abs(xs[to] - xs[from] + ys[to] - ys[from]);
      for (let tried = 0; tried < cells - 1; tried++) {
        const along = (cells >> 1) + (tried & 1 ? (tried + 1) / 2 : -tried / 2);
        this.wanted[triangle] = start + ((end - start) / cells) * along;
        if (border.has(this.wanted[triangle])) return true;
      }
    }
    return false;
  }

  #measure(triangle: number): void {
    const { columns, rows, heights } = this.grid;
    const { xs, ys, corners } = this.mesh;
    const footprint = this.#footprint;
    const a = corners[3 * triangle];
    const b = corners[3 * triangle + 1];
    const c = corners[3 * triangle + 2];
    footprint.place(xs[a], ys[a], xs[b], ys[b], xs[c], ys[c]);
    const { x, y, area } = footprint;
    const pointA = y * columns + x;
    const pointB = ys[b] * columns + xs[b];
    const pointC = ys[c] * columns + xs[c];
    const height = heights[pointA];
    const slopeX = footprint.slopeX(heights[pointB] - height, heights[pointC] - height);
    const slopeY = footprint.slopeY(heights[pointB] - height, heights[pointC] - height);
    const inset = this.border ? 1 : 0;
    const bottom = Math.min(footprint.bottom, rows - 1 - inset);
    // Errors are compared times the area, so that points in the triangle's plane have none at all.
    let largest = 0;
    let worst = 0;
    for (let row = Math.max(footprint.top, inset); row <= bottom; row++) {
      footprint.cut(row);
      const start = row * columns;
      const last = Math.min(footprint.last, columns - 1 - inset);
      const rise = slopeY * (row - y);
      for (let column = Math.max(footprint.first, inset); column <= last; column++) {
        const point = start + column;
        const off = Math.abs((heights[point] - height) * area - rise - slopeX * (column - x));
        if (off > largest && point !== pointB && point !== pointC) {
          largest = off;
          worst = point;
        }
      }
    }
    this.wanted[triangle] = worst;
    this.errors[triangle] = largest / area;
    this.looked += area / 2 + bottom - footprint.top;
  }
}

function resultOf({ xs, ys, corners, vertices, triangles }: Triangulation, columns: number, error: number): Simplified {
  const points = xs.slice(0, vertices).map((x, vertex) => ys[vertex] * columns + x);
  return { points, indices: corners.subarray(0, 3 * triangles), error };
}

/** A mesh over some of a grid's points. */
export async function simplify(grid: HeightGrid, options: SimplifyOptions): Promise<Simplified> {
  const { maxError, maxTriangles, rimCost, meets, pace } = options;
  const { columns, rows } = grid;
  const border = meets ? simplifyBorder(grid, maxError, maxTriangles - 2 - 4 * rimCost, 1 + rimCost) : undefined;
  const insertion = new Insertion(grid, maxError, border?.kept);
  const { mesh, queue } = insertion;
  const withBorder = (error: number): number => Math.max(error, border?.error ?? 0);
  /** The triangle that each vertex after the first four was added to. */
  const parents: number[] = [];
  let best = { vertices: 0, error: Infinity };
  while (mesh.triangles + rimCost * mesh.rimVertices <= maxTriangles) {
    if (queue.size === 0) {
      const error = insertion.errors.reduce((largest, each) => Math.max(largest, each));
      return resultOf(mesh, columns, withBorder(error));
    }
    if (queue.highest <= best.error) best = { vertices: mesh.vertices, error: queue.highest };
    if (maxTriangles < Infinity) parents.push(queue.first);
    insertion.add(queue.first, insertion.wanted[queue.first]);
    if (insertion.looked > POINTS_PER_PACE) {
      insertion.looked = 0;
      await pace(mesh.triangles);
    }
  }
  // A new vertex can raise the error for a while, so the best mesh within the budget is made again.
  const within = new Triangulation(columns, rows);
  for (let vertex = 4; vertex < best.vertices; vertex++) {
    within.add(parents[vertex - 4], mesh.xs[vertex], mesh.ys[vertex]);
    if (vertex % 2 ** 14 === 0) await pace(mesh.triangles);
  }
  return resultOf(within, columns, withBorder(best.error));
}
