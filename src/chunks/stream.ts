import { InputError } from '../errors.js';
import type { Field } from '../field/field.js';
import { materialNames } from '../field/materials.js';
import { requireFinite } from '../recipe/validate.js';
import type { Vec3 } from '../vec3.js';
import { ChunkVertices, type ChunkMesh } from './mesh.js';
import { Morph } from './morph.js';
import { Objects, type ObjectBatch } from './objects.js';
import { checkedDistances, ruleNamed, settingsOf, type ChunkStreamOptions, type Settings } from './options.js';
import { Pool, type Job } from './pool.js';
import { chunkIndices } from './topology.js';
import { Tree, type Node } from './tree.js';

/** What has changed since the last update. */
export interface ChunkChanges {
  /** Show each with its new vertices, or hide it if it is not `visible`. */
  readonly meshes: readonly ChunkMesh[];
  readonly objects: readonly ObjectBatch[];
}

/** A call of `load` that is waiting. */
interface Load {
  readonly eyes: readonly Vec3[];
  resolve(): void;
  reject(failure: Error): void;
}

/** In spacings: how far an eye moves before the wishes are drawn up again. */
const REPLANNED = 4;

/** In spacings from the origin. There float64 still tells 4,000 places apart between two vertices. */
const FARTHEST = 2 ** 40;

/**
 * Endless terrain around a moving eye, as meshes for any engine to draw.
 *
 * @example
 * const stream = new ChunkStream(field);
 * for (const mesh of stream.update([x, y, z]).meshes) upload(mesh); // each frame
 */
export class ChunkStream {
  /** The triangles of every mesh, counter-clockwise as seen from above. */
  readonly indices: Uint16Array = chunkIndices();
  /** The names that a mesh's `weights` stand for, in order. */
  readonly materials: readonly string[];
  /** Every batch that an update may return. */
  readonly objects: readonly ObjectBatch[];
  readonly spacing: number;
  readonly distance: number;
  readonly #settings: Settings;
  readonly #tree: Tree;
  readonly #morph: Morph;
  readonly #pool: Pool;
  readonly #scattered: readonly Objects[];
  readonly #onNearChunk: ChunkStreamOptions['onNearChunk'];
  readonly #near = new Map<Node, (() => void) | void>();
  readonly #drawn = new Map<Node, ChunkVertices>();
  readonly #spare: ChunkVertices[] = [];
  /** The meshes that no update has returned yet. They wait here if `onNearChunk` throws. */
  readonly #changed = new Set<ChunkVertices>();
  readonly #loads: Load[] = [];
  #eyes: readonly Vec3[] = [];
  #jobs: readonly Job[] = [];
  #failure: Error | undefined;
  #lastUpdate = 0;
  #isBlending = false;
  /** Whether the next update ends every blend at once. */
  #isLoaded = false;
  #isDisposed = false;

  constructor(field: Field, options: ChunkStreamOptions = {}) {
    this.#settings = settingsOf(field, options);
    this.#scattered = Object.entries(options.objects ?? {}).flatMap(([name, distances]) => {
      const rule = ruleNamed(field, name, 'objects');
      return rule ? new Objects(rule, field.scatter.indexOf(rule), checkedDistances(rule, distances)) : [];
    });
    this.materials = materialNames(field.recipe);
    this.objects = this.#scattered.flatMap(({ batches }) => batches);
    this.spacing = this.#settings.spacing;
    this.distance = this.#settings.distance;
    this.#onNearChunk = options.onNearChunk;
    this.#tree = new Tree(this.#settings);
    this.#morph = new Morph(this.#tree, this.#settings.detail);
    this.#pool = new Pool(field, this.#settings, options.workers, (failure) => this.#onDone(failure));
  }

  /** Whether anything is still being made, or blending in or out. */
  get refining(): boolean {
    return this.#jobs.length > 0 || this.#isBlending || this.#scattered.some(({ isGrowing }) => isGrowing);
  }

  /** Call it each frame. The ground is finest around every eye, and objects stand around the first. */
  update(...eyes: Vec3[]): ChunkChanges {
    this.#look(eyes, REPLANNED * this.spacing);
    const failure = this.#failure;
    if (failure) {
      [this.#failure, this.#eyes] = [undefined, []];
      throw failure;
    }
    const now = performance.now() / 1000;
    const seconds = this.#isLoaded ? Infinity : Math.min(0.1, now - this.#lastUpdate);
    if (this.#isLoaded) this.#morph.finish(now);
    this.#isBlending = this.#morph.step(now);
    [this.#lastUpdate, this.#isLoaded] = [now, false];
    this.#tree.prune();
    this.#rewrite();
    this.#announce();
    const meshes = [...this.#changed];
    this.#changed.clear();
    const shown = meshes.filter(({ visible }) => visible);
    return { meshes, objects: this.#scattered.flatMap((each) => each.update(eyes[0], shown, this.#drawn, seconds)) };
  }

  /**
   * Waits until all that these eyes want has been made, even if updates go on elsewhere. The next update then shows it
   * whole, with no blending.
   */
  async load(...eyes: Vec3[]): Promise<void> {
    this.#failure = undefined;
    this.#look(eyes, 0);
    if (this.#jobs.length > 0)
      await new Promise<void>((resolve, reject) => this.#loads.push({ eyes: this.#eyes, resolve, reject }));
    this.#isLoaded = true;
  }

  /** The height of the triangles that are drawn at (x, z), or undefined where there are none. */
  heightAt(x: number, z: number): number | undefined {
    const leaf = this.#tree.leafAt(x, z, 'drawn');
    return leaf && this.#drawn.get(leaf)?.heightAt(x, z);
  }

  /** Ends the workers, and lets every chunk go. */
  dispose(): void {
    this.#isDisposed = true;
    this.#pool.stop();
    this.#tree.clear();
    this.#morph.clear();
    this.#drawn.clear();
    this.#changed.clear();
    for (const each of this.#scattered) each.clear();
    [this.#jobs, this.#spare.length, this.#isBlending] = [[], 0, false];
    for (const load of this.#loads.splice(0)) load.resolve();
    this.#announce();
  }

  /** Plans again, unless every eye has moved by less than `slack`. */
  #look(eyes: readonly Vec3[], slack: number): void {
    if (this.#isDisposed) throw new InputError('This terrain has been disposed of. Make a new one.');
    if (eyes.length === 0) throw new InputError('eye is missing. Give [x, y, z].');
    let hasMoved = eyes.length !== this.#eyes.length;
    eyes.forEach((eye, index) => {
      for (const axis of [0, 1, 2]) {
        requireFinite(`eye[${axis}]`, eye?.[axis]);
        if (Math.abs(eye[axis]) > FARTHEST * this.spacing)
          throw new InputError(`eye[${axis}] is ${eye[axis]}, too far out for float64. Move nearer the origin.`);
        hasMoved ||= Math.abs(eye[axis] - this.#eyes[index][axis]) >= slack;
      }
    });
    if (!hasMoved) return;
    this.#eyes = eyes.map((eye) => [eye[0], eye[1], eye[2]]);
    this.#plan();
  }

  #plan(): void {
    const groundAt = (x: number, z: number): number | undefined => this.#tree.leafAt(x, z, 'finest')?.chunk.high;
    const views = [this.#eyes, ...this.#loads.map(({ eyes }) => eyes)];
    const ground = this.#tree.plan(views.flat());
    const firstEyes = views.map(([first]) => first);
    this.#jobs = [...ground, ...this.#scattered.flatMap((each) => each.plan(firstEyes, groundAt))];
    if (!this.#failure) this.#pool.offer(this.#jobs);
    if (this.#jobs.length === 0) for (const load of this.#loads.splice(0)) load.resolve();
  }

  #onDone(failure?: Error): void {
    this.#failure ??= failure;
    // What has arrived shows only from the next update on.
    this.#isBlending = true;
    if (failure) for (const load of this.#loads.splice(0)) load.reject(failure);
    if (this.#eyes.length > 0) this.#plan();
  }

  /** Brings the meshes up to date with the tree. */
  #rewrite(): void {
    const morph = this.#morph;
    const changed = this.#changed;
    for (const [node, mesh] of this.#drawn) {
      if (morph.isDrawn(node)) continue;
      mesh.visible = false;
      changed.add(mesh);
      this.#drawn.delete(node);
      this.#spare.push(mesh);
    }
    for (const root of this.#tree.roots.values()) if (!this.#drawn.has(root)) morph.touched.add(root);
    for (const node of morph.touched) {
      if (!morph.isDrawn(node)) continue;
      const mesh = this.#drawn.get(node) ?? this.#spare.pop() ?? new ChunkVertices(node.chunk);
      if (!mesh.visible) mesh.place(node.chunk, this.#settings.uvSize);
      mesh.blend(node, morph.weightsOf(node));
      changed.add(mesh);
      this.#drawn.set(node, mesh);
    }
    morph.touched.clear();
  }

  /** Tells the caller of the finest chunks that have come and gone. */
  #announce(): void {
    if (!this.#onNearChunk) return;
    const { nodes } = this.#tree;
    for (const [node, release] of this.#near) {
      if (nodes.get(node.key) === node) continue;
      this.#near.delete(node);
      if (typeof release === 'function') release();
    }
    for (const node of nodes.values())
      if (node.level === 0 && !this.#near.has(node)) this.#near.set(node, this.#onNearChunk(node.chunk));
  }
}
