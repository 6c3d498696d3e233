import { InputError } from '../errors.js';
import type { Attribute } from './mesh.js';

/** Collects a finer mesh: new vertices as blends of old ones, and new triangles with the face that each came from. */
export class Refinement {
  readonly indices: Uint32Array;
  readonly parents: Uint32Array;
  /** The positions, then the attributes, with room for the new vertices. */
  readonly #channels: Attribute[];
  #vertices: number;
  #faces = 0;

  constructor(channels: readonly Attribute[], newVertices: number, faces: number) {
    this.#vertices = channels[0].values.length / 3;
    this.#channels = channels.map(({ size, values }) => {
      const grown = new (values instanceof Float32Array ? Float32Array : Float64Array)(
        values.length + size * newVertices,
      );
      grown.set(values);
      return { size, values: grown };
    });
    this.indices = new Uint32Array(3 * faces);
    this.parents = new Uint32Array(faces);
  }

  get vertices(): number {
    return this.#vertices;
  }

  get faces(): number {
    return this.#faces;
  }

  get channels(): Attribute[] {
    return this.#channels.map(({ size, values }) => ({ size, values: values.subarray(0, size * this.#vertices) }));
  }

  /** Adds the vertex a + towardsB · (b − a) + towardsC · (c − a). */
  addVertex(a: number, b: number, towardsB: number, c = a, towardsC = 0): void {
    for (const { size, values } of this.#channels) {
      for (let part = 0; part < size; part++) {
        const start = values[size * a + part];
        values[size * this.#vertices + part] =
          start + towardsB * (values[size * b + part] - start) + towardsC * (values[size * c + part] - start);
      }
    }
    this.#vertices++;
  }

  /** Adds the points that cut an edge into equal segments, from a to b. */
  divideEdge(a: number, b: number, segments: number): void {
    // Copies of an edge along a seam must agree to the bit, so each is measured from the end that is lower in space.
    const { values } = this.#channels[0];
    const order =
      values[3 * a] - values[3 * b] || values[3 * a + 1] - values[3 * b + 1] || values[3 * a + 2] - values[3 * b + 2];
    for (let step = 1; step < segments; step++) {
      if (order <= 0) this.addVertex(a, b, step / segments);
      else this.addVertex(b, a, (segments - step) / segments);
    }
  }

  addFace(parent: number, a: number, b: number, c: number): void {
    this.indices[3 * this.#faces] = a;
    this.indices[3 * this.#faces + 1] = b;
    this.indices[3 * this.#faces + 2] = c;
    this.parents[this.#faces++] = parent;
  }
}

/** Refuses before anything is allocated. `faces` is the count so far, so the whole may be larger. */
export function requireFaceCount(faces: number, maxFaces: number, mend: string): void {
  if (faces > maxFaces) {
    throw new InputError(
      `subdivision would make at least ${faces.toLocaleString('en')} faces, over maxFaces of ${maxFaces.toLocaleString('en')}. ${mend}, or raise the cap.`,
    );
  }
}
