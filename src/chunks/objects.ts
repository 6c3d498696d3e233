// The trees and rocks around the eye, standing on the ground as it is drawn.
import type { ScatterRule } from '../field/scatter-rules.js';
import type { Vec3 } from '../vec3.js';
import { CELLS, gapTo, squaresNear } from './chunk.js';
import type { ChunkVertices } from './mesh.js';
import { MOST_OBJECT_LEVELS } from './options.js';
import type { Job } from './pool.js';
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
  /** Where each one's matrix starts, plus the level of its batch; or −1. */
  readonly slots: Int32Array;
  /** From 0, when it arrives, to 1. */
  grown: number;
}

const STRIDE = 5;

/** A bit beside the levels', for objects that have only now got ground under them. */
const UNLISTED = 1 << MOST_OBJECT_LEVELS;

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
  return { x, z, objects, heights: new Float32Array(count).fill(NaN), slots: new Int32Array(count).fill(-1), grown: 0 };
}

export class Objects {
  readonly batches: readonly Batch[];
  readonly #index: number;
  readonly #width: number;
  readonly #distance: number;
  readonly #stands = new Map<string, Stand>();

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

  /** Lets go of the stands that are too far from every eye, and lists those that are missing. */
  plan(eyes: readonly Vec3[], groundAt: (x: number, z: number) => number | undefined): Job[] {
    const [width, reach] = [this.#width, this.#distance];
    for (const [key, stand] of this.#stands)
      if (eyes.every(([x, , z]) => gapTo(x, z, stand.x, stand.z, width) > LINGER * reach)) this.#stands.delete(key);

    const jobs = new Map<string, Job>();
    for (const [x, y, z] of eyes)
      for (const [column, row] of squaresNear(x, z, reach, width)) {
        const key = `stand ${this.#index} ${column} ${row}`;
        if (this.#stands.has(key) || jobs.has(key)) continue;
        const [west, north] = [column * width, row * width];
        const ground = groundAt(west + width / 2, north + width / 2) ?? y;
        const rank = Math.hypot(gapTo(x, z, west, north, width), Math.max(0, y - ground - width));
        if (rank > reach) continue;
        jobs.set(key, {
          key,
          rank,
          order: { rule: this.#index, box: [west, north, (column + 1) * width, (row + 1) * width] },
          accept: (made) => this.#stands.set(key, standOf(west, north, made as Float32Array)),
        });
      }
    return [...jobs.values()];
  }

  /** Follows the meshes that have changed, out of all that are drawn. Returns the batches that it has changed. */
  update(
    eye: Vec3,
    changed: readonly ChunkVertices[],
    drawn: ReadonlyMap<unknown, ChunkVertices>,
    seconds: number,
  ): Batch[] {
    const { origin } = this.batches[0];
    const reach = this.#distance;
    let isStale = !(Math.hypot(...origin.map((at, axis) => at - eye[axis])) < RELISTED_SHARE * reach);
    let moved = 0;
    for (const stand of this.#stands.values()) {
      const isNew = stand.grown === 0;
      for (const mesh of isNew ? drawn.values() : changed)
        if (this.#overlaps(stand, mesh)) moved |= this.#rest(stand, mesh);
      if (stand.grown === 1) continue;
      const isOnTime =
        seconds < Infinity && gapTo(eye[0], eye[2], stand.x, stand.z, this.#width) > (1 - RIM_SHARE / 4) * reach;
      stand.grown = isOnTime ? 1 : Math.min(1, stand.grown + seconds / GROWING_SECONDS);
      isStale ||= !isOnTime && stand.heights.length > 0;
    }
    if (!isStale && !(moved & UNLISTED)) return this.batches.filter(({ level }) => moved & (1 << level));
    for (const batch of this.batches) Object.assign(batch, { origin: [...eye], count: 0 });
    for (const stand of this.#stands.values()) this.#list(stand, eye);
    return [...this.batches];
  }

  clear(): void {
    this.#stands.clear();
    for (const batch of this.batches) batch.count = 0;
  }

  #overlaps({ x, z }: Stand, { chunk }: ChunkVertices): boolean {
    const width = CELLS * chunk.spacing;
    return x <= chunk.x + width && chunk.x <= x + this.#width && z <= chunk.z + width && chunk.z <= z + this.#width;
  }

  /** Stands on a mesh those objects that are within it. Returns a bit for each level in which any has moved. */
  #rest({ x, z, objects, heights, slots, grown }: Stand, mesh: ChunkVertices): number {
    const { x: west, z: north, spacing } = mesh.chunk;
    const [east, south, up] = [west + CELLS * spacing, north + CELLS * spacing, this.batches[0].origin[1]];
    let moved = 0;
    for (let n = 0; n < heights.length; n++) {
      const across = x + objects[STRIDE * n];
      const down = z + objects[STRIDE * n + 1];
      if (across < west || across > east || down < north || down > south) continue;
      const before = heights[n];
      heights[n] = mesh.heightAt(across, down);
      if (Number.isNaN(before) && grown > 0) moved |= UNLISTED;
      if (heights[n] === before || slots[n] < 0) continue;
      const level = slots[n] % MOST_OBJECT_LEVELS;
      this.batches[level].matrices[slots[n] - level + 13] = heights[n] - up;
      moved |= 1 << level;
    }
    return moved;
  }

  #list({ x, z, objects, heights, slots, grown }: Stand, eye: Vec3): void {
    const { batches } = this;
    const reach = this.#distance;
    const [west, up, north] = [x - eye[0], eye[1], z - eye[2]];
    slots.fill(-1);
    if (gapTo(0, 0, west, north, this.#width) >= reach) return;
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
      slots[n] = at + level;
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
