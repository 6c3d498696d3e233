import { InstancedBufferAttribute, InstancedMesh, Sphere } from 'three';
import type { ObjectBatch } from '../chunks/objects.js';
import type { Part } from './models.js';

/** One part of a model, at each place in a batch. It draws the batch's own array. */
export class Instances extends InstancedMesh {
  readonly #batch: ObjectBatch;

  constructor(batch: ObjectBatch, { geometry, material }: Part, mostScale: number) {
    super(geometry, material, 0);
    this.#batch = batch;
    this.name = batch.name;
    this.matrixAutoUpdate = false;
    this.instanceMatrix = new InstancedBufferAttribute(batch.matrices, 16);
    geometry.computeBoundingSphere();
    const { center, radius } = geometry.boundingSphere ?? new Sphere();
    this.boundingSphere = new Sphere(undefined, batch.distance + mostScale * (center.length() + radius));
  }

  /** Takes up what the stream has written. */
  refresh(): void {
    const { count, origin } = this.#batch;
    this.count = count;
    this.position.set(...origin);
    this.updateMatrix();
    if (count === 0) return;
    this.instanceMatrix.clearUpdateRanges();
    this.instanceMatrix.addUpdateRange(0, 16 * count);
    this.instanceMatrix.needsUpdate = true;
  }
}
