// The trees and rocks around the eye, standing on the ground as it is drawn.
import type { ScatterRule } from '../field/scatter-rules.js';
import type { Vec3 } from '../noise/lattice.js';
import { CELLS, gapTo, squaresNear } from './chunk.js';
import type { Job } from './crew.js';
import type { Vertices } from './mesh.js';
import { LINGER } from './tree.js';

/** The objects of one rule at one level of detail. The stream rewrites it. */
export interface ObjectBatch {
  readonly name: string;
  /** Its place among the rule's distances. */
  readonly level: number;
  /** No object is farther than this from `origin`. */
  readonly distance: number;
  /** What the matrices are measured from, so that they stay exact far from the world's origin. */
  readonly origin: readonly [number, number, number];
  readonly count: number;
  /** A column-major 4 × 4 matrix for each, and room for as many as there can ever be. */
  readonly matrices: Float32Array;
}

type Batch = { -readonly [Key in keyof ObjectBatch]: ObjectBatch[Key] };

/** The objects in one square. */
interface Stand {
  readonly x: number;
  readonly z: number;
  /** For each, its x and z from the corner, the cosine and sine of its rotation, and its scale. */
  readonly objects: Float32Array;
  /** NaN until there is ground under it. */
  readonly heights: Float32Array;
  /** From 0, when it arrives, to 1. */
  grown: number;
}

const STRIDE = 5;

/** A stand's width, in the rule's spacings. */
const STAND_SPACINGS = 24;

/** Objects shrink to nothing over this share of their distance, and grow for this long if they arrive late. */
const [RIM_SHARE, GROWING_SECONDS] = [0.1, 0.5];

/** They are listed again when the eye has moved by this share of their distance. */
const RELISTED_SHARE = 1 / 400;

function standOf(x: number, z: number, made: Float32Array): Stand {
  const count = made.length / 4;
  const objects = new Float32Array(STRIDE * count);
  for (let from = 0, to = 0; from < made.length; from += 4, to += STRIDE) {
    objects[to] = made[from];
    objects[to + 1] = made[from + 1];
    objects[to + 2] = Math.cos(made[from + 2]);
    objects[to + 3] = Math.sin(made[from + 2]);
    objects[to + 4] = made[from + 3];
  }
  return { x, z, objects, heights: new Float32Array(count).fill(NaN), grown: 0 };
}

/** Stands on a mesh those of a stand that are within it. Returns whether any moved. */
function rest({ x, z, objects, heights }: Stand, mesh: Vertices): boolean {
  const { x: west, z: north, spacing } = mesh.chunk;
  const [east, south] = [west + CELLS * spacing, north + CELLS * spacing];
  let moved = false;
  for (let n = 0; n < heights.length; n++) {
    const across = x + objects[STRIDE * n];
    const down = z + objects[STRIDE * n + 1];
    if (across < west || across > east || down < north || down > south) continue;
    const before = heights[n];
    heights[n] = mesh.heightAt(across, down);
    moved ||= heights[n] !== before;
  }
  return moved;
}

export class Objects {
  readonly batches: readonly Batch[];
  readonly #index: number;
  readonly #width: number;
  readonly #distance: number;
  readonly #stands = new Map<string, Stand>();
  #arrived: Stand[] = [];

  /** `index` is the rule's place in the field's `scatter`. */
  constructor({ name, spacing }: ScatterRule, index: number, distances: readonly number[]) {
    this.#index = index;
    this.#width = STAND_SPACINGS * spacing;
    this.#distance = distances[distances.length - 1];
    this.batches = distances.map((distance, level) => {
      const room = Math.ceil(1.1 * Math.PI * (distance / spacing + 2) ** 2);
      const matrices = new Float32Array(16 * room);
      for (let at = 15; at < matrices.length; at += 16) matrices[at] = 1;
      return { name, level, distance, origin: [0, Infinity, 0], count: 0, matrices };
    });
  }

  get isGrowing(): boolean {
    for (const { grown } of this.#stands.values()) if (grown < 1) return true;
    return false;
  }

  /** Lets go of the stands that are too far, and lists those that are missing. */
  plan([x, y, z]: Vec3, groundAt: (x: number, z: number) => number | undefined): Job[] {
    const [width, reach] = [this.#width, this.#distance];
    for (const [key, stand] of this.#stands)
      if (gapTo(x, z, stand.x, stand.z, width) > LINGER * reach) this.#stands.delete(key);
    const jobs: Job[] = [];
    for (const [column, row] of squaresNear(x, z, reach, width)) {
      const key = `stand ${this.#index} ${column} ${row}`;
      if (this.#stands.has(key)) continue;
      const [west, north] = [column * width, row * width];
      const ground = groundAt(west + width / 2, north + width / 2) ?? y;
      const rank = Math.hypot(gapTo(x, z, west, north, width), Math.max(0, y - ground - width));
      if (rank > reach) continue;
      jobs.push({
        ...{ key, rank, order: { rule: this.#index, box: [west, north, (column + 1) * width, (row + 1) * width] } },
        accept: (made) => {
          const stand = standOf(west, north, made as Float32Array);
          this.#stands.set(key, stand);
          this.#arrived.push(stand);
        },
      });
    }
    return jobs;
  }

  /** Follows the meshes that have changed, out of all that are drawn. Returns whether the batches were rewritten. */
  update(eye: Vec3, changed: readonly Vertices[], drawn: Iterable<Vertices>, seconds: number): boolean {
    const { origin } = this.batches[0];
    let isStale = !(Math.hypot(...origin.map((at, axis) => at - eye[axis])) < RELISTED_SHARE * this.#distance);
    const all = this.#arrived.length > 0 ? [...drawn] : [];
    for (const stand of this.#stands.values()) {
      for (const mesh of this.#arrived.includes(stand) ? all : changed)
        if (this.#overlaps(stand, mesh) && rest(stand, mesh)) isStale = true;
      if (stand.grown === 1) continue;
      stand.grown = Math.min(1, stand.grown + seconds / GROWING_SECONDS);
      isStale ||= stand.heights.length > 0;
    }
    this.#arrived = [];
    if (!isStale) return false;
    for (const batch of this.batches) Object.assign(batch, { origin: [...eye], count: 0 });
    for (const stand of this.#stands.values()) this.#list(stand, eye);
    return true;
  }

  clear(): void {
    this.#stands.clear();
    this.#arrived = [];
    for (const batch of this.batches) batch.count = 0;
  }

  #overlaps({ x, z }: Stand, { chunk }: Vertices): boolean {
    const width = CELLS * chunk.spacing;
    return x <= chunk.x + width && chunk.x <= x + this.#width && z <= chunk.z + width && chunk.z <= z + this.#width;
  }

  #list({ x, z, objects, heights, grown }: Stand, eye: Vec3): void {
    const { batches } = this;
    const reach = this.#distance;
    const [west, up, north] = [x - eye[0], eye[1], z - eye[2]];
    for (let n = 0, from = 0; n < heights.length; n++, from += STRIDE) {
      const dx = west + objects[from];
      const dy = heights[n] - up;
      const dz = north + objects[from + 1];
      const distance = Math.sqrt(dx * dx + dy * dy + dz * dz);
      if (!(distance < reach)) continue;
      const scale = objects[from + 4] * Math.min(grown, (reach - distance) / (RIM_SHARE * reach));
      let level = 0;
      while (distance >= batches[level].distance) level++;
      const batch = batches[level];
      const { matrices } = batch;
      const at = 16 * batch.count;
      if (scale < 1e-3 || at === matrices.length) continue;
      batch.count++;
      matrices[at] = matrices[at + 10] = scale * objects[from + 2];
      matrices[at + 2] = scale * objects[from + 3];
      matrices[at + 8] = -scale * objects[from + 3];
      matrices[at + 5] = scale;
      matrices[at + 12] = dx;
      matrices[at + 13] = dy;
      matrices[at + 14] = dz;
    }
  }
}
