import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  Matrix4,
  Mesh,
  Ray,
  Sphere,
  type Intersection,
  type Material,
  type Raycaster,
} from 'three';
import { CELLS, SIDE, type Chunk } from '../chunks/chunk.js';
import type { ChunkMesh } from '../chunks/mesh.js';
import { BLOCK_CELLS } from '../chunks/topology.js';

const BLOCK_INDICES = 6 * BLOCK_CELLS * BLOCK_CELLS;

/** One of a stream's meshes. */
export class GroundMesh extends Mesh {
  readonly #source: ChunkMesh;
  readonly #box = new Box3();
  readonly #sphere = new Sphere();
  #chunk: Chunk | undefined;

  constructor(source: ChunkMesh, index: BufferAttribute, material: Material) {
    super(new BufferGeometry().setIndex(index), material);
    this.#source = source;
    this.matrixAutoUpdate = false;
    Object.assign(this.geometry, { boundingBox: this.#box, boundingSphere: this.#sphere })
      .setAttribute('position', new BufferAttribute(source.positions, 3))
      .setAttribute('normal', new BufferAttribute(source.normals, 3))
      .setAttribute('color', new BufferAttribute(source.colors, 3))
      .setAttribute('uv', new BufferAttribute(source.uvs, 2));
    source.weights.forEach((bytes, at) =>
      this.geometry.setAttribute(`weights${at}`, new BufferAttribute(bytes, 4, true)),
    );
  }

  /** Takes up what the stream has written. */
  refresh(): void {
    const { chunk, low, high } = this.#source;
    const hasMoved = chunk !== this.#chunk;
    this.#chunk = chunk;
    for (const [name, attribute] of Object.entries(this.geometry.attributes))
      if (hasMoved || name !== 'uv') attribute.needsUpdate = true;
    this.#box.min.set(-chunk.spacing, low, -chunk.spacing);
    this.#box.max.set(SIDE * chunk.spacing, high, SIDE * chunk.spacing);
    this.#box.getBoundingSphere(this.#sphere);
    if (!hasMoved) return;
    this.position.set(chunk.x, 0, chunk.z);
    this.updateMatrix();
  }

  /** three.js tests only the blocks of cells that the ray passes through, and never the skirt. */
  override raycast(raycaster: Raycaster, hits: Intersection[]): void {
    const ray = new Ray().copy(raycaster.ray).applyMatrix4(new Matrix4().copy(this.matrixWorld).invert());
    if (!ray.intersectsBox(this.#box)) return;
    const { chunk, positions, low, high } = this.#source;
    const [box, margin] = [new Box3(), chunk.spacing / 1024];
    for (let top = 0, first = 0; top < CELLS; top += BLOCK_CELLS)
      for (let left = 0; left < CELLS; left += BLOCK_CELLS, first += BLOCK_INDICES) {
        box.min.fromArray(positions, 3 * (top * SIDE + left)).setY(low);
        box.max.fromArray(positions, 3 * ((top + BLOCK_CELLS) * SIDE + left + BLOCK_CELLS)).setY(high);
        if (!ray.intersectsBox(box.expandByScalar(margin))) continue;
        this.geometry.setDrawRange(first, BLOCK_INDICES);
        super.raycast(raycaster, hits);
      }
    this.geometry.setDrawRange(0, Infinity);
  }
}
