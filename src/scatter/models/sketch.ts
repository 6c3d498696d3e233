// What the models are drawn with. Each is 1 tall, and stands on the origin.
import { vec3d } from 'wgpu-matrix';
import { seedKey } from '../../noise/hash.js';
import type { Vec3 } from '../../vec3.js';

/** From the finest to the coarsest. */
export type ModelDetail = 0 | 1 | 2;

export interface Vertex {
  readonly position: Vec3;
  /** Of any length. Foliage takes that of its crown, and not of its leaf, so that it is lit as one soft mass. */
  readonly normal: Vec3;
  /** Multiplies the colour: under 1 deep in a crown, and over 1 at its tips. */
  readonly tone: number;
  /** Whether it takes the colour of bark, and not the rule's. */
  readonly wood?: boolean;
}

export interface ModelKind {
  /** The crown's width, and the height of its middle. */
  readonly width: number;
  readonly middle: number;
  /** What it hides, from above or from the side, on average. */
  readonly area: number;
  /** As "#rrggbb". */
  readonly bark: string;
  /** The mean tone of what is seen of it. */
  readonly tone: number;
  /** How many single leaves would span its height. From near, they are cut out of its foliage. */
  readonly leaves?: number;
  /** The outline of a card that stands for it from afar, in order around it. x runs from the trunk to the side. */
  readonly card: readonly (readonly [x: number, y: number])[];
  draw(sketch: Sketch, detail: ModelDetail): void;
}

export const UP: Vec3 = [0, 1, 0];

/** Successive turns by this never line up. */
export const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** A sum of vectors, each times its factor. */
export function sum(start: Vec3, ...parts: readonly (readonly [Vec3, number])[]): Vec3 {
  const [x, y, z] = parts.reduce((total, [vector, by]) => vec3d.addScaled(total, [...vector], by), [...start]);
  return [x, y, z];
}

export function unit(vector: Vec3): Vec3 {
  const [x, y, z] = vec3d.normalize([...vector]);
  return [x, y, z];
}

/** The point at this angle and distance from the y axis. */
export function around(angle: number, radius = 1, y = 0): Vec3 {
  return [radius * Math.cos(angle), y, radius * Math.sin(angle)];
}

/** A mesh that is being made. Its triangles show from both sides. */
export class Sketch {
  readonly vertices: Vertex[] = [];
  readonly indices: number[] = [];
  #draws = 0;

  /** The same numbers in the same order for every sketch. */
  random(low = 0, high = 1): number {
    return low + ((high - low) * seedKey(7, this.#draws++)) / 2 ** 32;
  }

  direction(): Vec3 {
    const y = this.random(-1, 1);
    return around(this.random(0, 2 * Math.PI), Math.sqrt(1 - y * y), y);
  }

  /** Returns its index. */
  vertex(vertex: Vertex): number {
    return this.vertices.push({ ...vertex, normal: unit(vertex.normal) }) - 1;
  }

  triangle(...corners: [Vertex, Vertex, Vertex]): void {
    this.indices.push(...corners.map((corner) => this.vertex(corner)));
  }

  /** Joins each ring to the next. They have one length, except that a single vertex closes an end. */
  skin(rings: readonly (readonly Vertex[])[]): void {
    const numbered = rings.map((ring) => ring.map((vertex) => this.vertex(vertex)));
    for (let level = 1; level < numbered.length; level++) {
      const [lower, upper] = [numbered[level - 1], numbered[level]];
      for (let side = 0; side < Math.max(lower.length, upper.length); side++) {
        const [a, b] = [side, side + 1].map((at) => lower[at % lower.length]);
        const [c, d] = [side, side + 1].map((at) => upper[at % upper.length]);
        if (a !== b) this.indices.push(a, c, b);
        if (c !== d) this.indices.push(b, c, d);
      }
    }
  }

  /** A trunk or a limb through some points, each with its radius and tone. A radius of 0 ends it in a point. */
  limb(sides: number, ...joints: readonly (readonly [Vec3, radius: number, tone: number])[]): void {
    this.skin(
      joints.map(([middle, radius, tone]) =>
        Array.from({ length: radius > 0 ? sides : 1 }, (_, side) => {
          const normal = around((2 * Math.PI * side) / sides);
          return { position: sum(middle, [normal, radius]), normal, tone: tone * (side % 2 ? 0.85 : 1.1), wood: true };
        }),
      ),
    );
  }
}
