import { incircle } from 'robust-predicates';
import { nextCorner } from '../edges.js';
import { grown } from './queue.js';

/** The twin of an edge on the border. */
export const NO_TWIN = -1;

/**
 * A Delaunay triangulation of some of a grid's points, which starts with its four corners. Triangles wind as those of
 * `gridIndices` do. Points are added by Bowyer and Watson's method (The Computer Journal 24, 1981).
 */
export class Triangulation {
  vertices = 4;
  triangles = 2;
  /** The column and the row of each vertex. */
  xs: Int32Array;
  ys: Int32Array;
  /** Edge 3t + i of triangle t runs from its corner i to the next. These are its start, and the edge that runs the other way. */
  corners: Int32Array = Int32Array.of(0, 2, 1, 2, 3, 1);
  twins: Int32Array = Int32Array.of(NO_TWIN, 5, NO_TWIN, NO_TWIN, NO_TWIN, 1);
  /** The triangles that the last `add` made. They take the numbers of all those that it removed. */
  readonly made: number[] = [];
  /** Round the hole that a new vertex opens: each edge's start, end and twin. */
  readonly #outline: number[] = [];
  readonly #pending: number[] = [];

  constructor(columns: number, rows: number) {
    this.xs = Int32Array.of(0, columns - 1, 0, columns - 1);
    this.ys = Int32Array.of(0, 0, rows - 1, rows - 1);
  }

  /** The vertices on the border, by Euler's formula. */
  get rimVertices(): number {
    return 2 * this.vertices - this.triangles - 2;
  }

  /** Adds a point that lies in a triangle or on one of its edges, and is no vertex yet. */
  add(triangle: number, x: number, y: number): void {
    if (this.vertices === this.xs.length) {
      this.xs = grown(this.xs, 2 * this.vertices);
      this.ys = grown(this.ys, 2 * this.vertices);
      this.corners = grown(this.corners, 12 * this.vertices);
      this.twins = grown(this.twins, 12 * this.vertices);
    }
    this.xs[this.vertices] = x;
    this.ys[this.vertices] = y;
    this.#open(triangle, x, y);
    this.#fill(this.vertices++);
  }

  /** Frees the triangles whose circles hold the point, and lists the edges round them, in order. */
  #open(triangle: number, x: number, y: number): void {
    const { xs, ys, corners, twins, made } = this;
    const outline = this.#outline;
    const pending = this.#pending;
    made.length = outline.length = 0;
    made.push(triangle);
    pending.push(3 * triangle + 2, 3 * triangle + 1, 3 * triangle);
    for (let edge = pending.pop(); edge !== undefined; edge = pending.pop()) {
      const from = corners[edge];
      const to = corners[nextCorner(edge)];
      const twin = twins[edge];
      if (twin === NO_TWIN) {
        const isOnEdge = (xs[from] === x && xs[to] === x) || (ys[from] === y && ys[to] === y);
        if (!isOnEdge) outline.push(from, to, twin);
        continue;
      }
      const second = nextCorner(twin);
      const third = nextCorner(second);
      const far = corners[third];
      if (incircle(xs[from], ys[from], xs[to], ys[to], xs[far], ys[far], x, y) > 0) {
        made.push((twin / 3) | 0);
        pending.push(third, second);
      } else outline.push(from, to, twin);
    }
  }

  /** Joins each edge of the outline to the vertex. The fan stays open where the vertex is on the border. */
  #fill(vertex: number): void {
    const { corners, twins, made } = this;
    const outline = this.#outline;
    const count = outline.length / 3;
    while (made.length < count) made.push(this.triangles++);
    for (let nth = 0; nth < count; nth++) {
      const edge = 3 * made[nth];
      const before = (nth || count) - 1;
      const after = nth + 1 < count ? nth + 1 : 0;
      const from = (corners[edge] = outline[3 * nth]);
      const to = (corners[edge + 1] = outline[3 * nth + 1]);
      corners[edge + 2] = vertex;
      const twin = (twins[edge] = outline[3 * nth + 2]);
      if (twin !== NO_TWIN) twins[twin] = edge;
      twins[edge + 1] = outline[3 * after] === to ? 3 * made[after] + 2 : NO_TWIN;
      twins[edge + 2] = outline[3 * before + 1] === from ? 3 * made[before] + 1 : NO_TWIN;
    }
  }
}
