// How far each vertex may move. A limit at one vertex holds its neighbours back too, so that relief fades and never steps.
import { distanceBetween, type Geometry } from '../mesh.js';

/** The room that is gained for each length along the surface. At a right-angled edge, faces would meet at 1. */
const SLOPE = 0.5;

/** The triangles at vertex v are `triangles[starts[v]]` up to `triangles[starts[v + 1]]`. */
export interface Fans {
  readonly starts: Int32Array;
  readonly triangles: Int32Array;
}

function fansOf({ positions, indices }: Geometry): Fans {
  const [starts, triangles] = [new Int32Array(positions.length / 3 + 1), new Int32Array(indices.length)];
  for (let at = 0; at < indices.length; at++) starts[indices[at]]++;
  for (let vertex = 1; vertex < starts.length; vertex++) starts[vertex] += starts[vertex - 1];
  for (let at = 0; at < indices.length; at++) triangles[--starts[indices[at]]] = (at / 3) | 0;
  return { starts, triangles };
}

/** `lengths` holds the limit at each vertex. Set some with `limit`, and then `spread` them. */
export class Room {
  readonly lengths: Float64Array;
  readonly fans: Fans;
  readonly #geometry: Geometry;
  readonly #isWaiting: Uint8Array;
  #waiting: number[] = [];

  /** Every vertex starts with `most`, which is as far as any moves. */
  constructor(geometry: Geometry, most: number) {
    this.#geometry = geometry;
    this.fans = fansOf(geometry);
    this.lengths = new Float64Array(geometry.positions.length / 3).fill(most);
    this.#isWaiting = new Uint8Array(this.lengths.length);
  }

  limit(vertex: number, length: number): void {
    if (!(length < this.lengths[vertex])) return;
    this.lengths[vertex] = length;
    if (!this.#isWaiting[vertex]) this.#waiting.push(vertex);
    this.#isWaiting[vertex] = 1;
  }

  /** Passes the new limits on, ring by ring, until they hold nothing back. */
  spread(): void {
    const { positions, indices } = this.#geometry;
    const { starts, triangles } = this.fans;
    const { lengths } = this;
    while (this.#waiting.length > 0) {
      const ring = this.#waiting;
      this.#waiting = [];
      for (const vertex of ring) {
        this.#isWaiting[vertex] = 0;
        const own = lengths[vertex];
        for (let nth = starts[vertex]; nth < starts[vertex + 1]; nth++) {
          for (let at = 3 * triangles[nth], end = at + 3; at < end; at++)
            if (lengths[indices[at]] > own)
              this.limit(indices[at], own + SLOPE * distanceBetween(positions, vertex, indices[at]));
        }
      }
    }
  }
}
