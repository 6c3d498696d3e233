import { BufferAttribute, Group, Object3D, Vector3, type Material } from 'three';
import * as z from 'zod';
import type { ChunkMesh } from '../chunks/mesh.js';
import type { ObjectBatch } from '../chunks/objects.js';
import { ruleNamed, streamKeys, usualObjectDistance, type ChunkStreamOptions } from '../chunks/options.js';
import { ChunkStream } from '../chunks/stream.js';
import { InputError } from '../errors.js';
import { requireField, type Field } from '../field/field.js';
import { validate } from '../recipe/validate.js';
import { length } from '../recipe/values.js';
import type { Vec3 } from '../vec3.js';
import { createGroundMaterial } from './ground-material.js';
import { GroundMesh } from './ground-mesh.js';
import { Instances } from './instances.js';
import { createObjectMaterial, levelsOfModel, ownLevels } from './models.js';

export interface TerrainOptions extends Omit<ChunkStreamOptions, 'objects'> {
  /** For the ground. Default: one that shows the recipe's materials. */
  material?: Material;
  /**
   * By the name of a rule of the recipe's `scatter`: a mesh, a group or an `LOD` to stand at each of its places, or null
   * for nothing. A rule that is not named gets terrawave's own model.
   */
  models?: Readonly<Record<string, Object3D | null>>;
  /** How far objects are drawn. Default: 80 of a rule's spacings, or 150 of its sizes if that is less. */
  objectDistance?: number;
}

const optionsSchema = z.strictObject({
  ...streamKeys,
  material: z
    .custom((value) => (value as Material | null)?.isMaterial, { error: 'Give a material of three.js.' })
    .optional(),
  models: z
    .record(
      z.string(),
      z.custom((value) => value !== undefined, { error: 'Give a model, or null for none.' }),
    )
    .optional(),
  objectDistance: length.optional(),
});

/**
 * Endless terrain for three.js. Its parts take its `castShadow`, `receiveShadow` and `layers`.
 *
 * @example
 * const terrain = new Terrain(createField(presets.mountains));
 * scene.add(terrain);
 * terrain.update(camera); // each frame
 */
export class Terrain extends Object3D {
  /** The chunks that are drawn. */
  readonly ground = new Group();
  /** An `InstancedMesh` for each part of each model, with its rule's name. */
  readonly objects = new Group();
  material: Material;
  readonly #stream: ChunkStream;
  readonly #index: BufferAttribute;
  readonly #meshes = new Map<ChunkMesh, GroundMesh>();
  readonly #instances = new Map<ObjectBatch, Instances[]>();
  readonly #owned: { dispose(): void }[] = [];
  readonly #remake: () => Terrain;
  #isDisposed = false;

  constructor(field: Field, options: TerrainOptions = {}) {
    super();
    requireField(field);
    validate(optionsSchema, options, 'the options');
    const { material, models = {}, objectDistance, ...rest } = options;
    for (const name of Object.keys(models)) ruleNamed(field, name, 'models');
    const objectMaterial = createObjectMaterial();
    const kinds = field.scatter.flatMap((rule) => {
      const model = Object.hasOwn(models, rule.name) ? models[rule.name] : undefined;
      if (model === null || (!model && field.recipe.look?.bare)) return [];
      const distance = objectDistance ?? usualObjectDistance(rule);
      return {
        rule,
        levels: model ? levelsOfModel(rule.name, model, distance) : ownLevels(rule, objectMaterial, distance),
      };
    });
    const objects = kinds.map(({ rule, levels }) => [rule.name, levels.map(({ distance }) => distance)] as const);
    this.#stream = new ChunkStream(field, { ...rest, objects: Object.fromEntries(objects) });
    this.#index = new BufferAttribute(this.#stream.indices, 1);
    for (const { rule, levels } of kinds)
      for (const batch of this.#stream.objects.filter(({ name }) => name === rule.name)) {
        const parts = levels[batch.level].parts.map((part) => new Instances(batch, part, rule.scale[1]));
        this.#instances.set(batch, parts);
        this.#owned.push(...parts, ...parts.map(({ geometry }) => geometry));
        for (const part of parts) this.objects.add(part);
      }
    this.#owned.push(objectMaterial);
    this.material = material ?? this.#ownMaterial();
    this.#remake = () => new Terrain(field, options);
    this.castShadow = this.receiveShadow = true;
    this.add(this.ground, this.objects);
  }

  /** The names of the materials whose weights are in the attributes `weights0`, `weights1` and so on, four to each. */
  get materials(): readonly string[] {
    return this.#stream.materials;
  }

  /** Whether anything is still being made, or blending in or out. */
  get refining(): boolean {
    return this.#stream.refining;
  }

  /** Call it each frame. The ground is finest around the camera, and around any other objects that are given. */
  update(camera: Object3D, ...others: Object3D[]): void {
    const { meshes, objects } = this.#stream.update(...this.#eyesOf([camera, ...others]));
    for (const source of meshes) {
      const mesh = this.#meshes.get(source) ?? new GroundMesh(source, this.#index, this.material);
      this.#meshes.set(source, mesh);
      // A ray would still hit a mesh that is only invisible.
      if (!source.visible) mesh.removeFromParent();
      else if (!mesh.parent) this.ground.add(mesh);
      if (source.visible) mesh.refresh();
    }
    for (const batch of objects) for (const part of this.#instances.get(batch) ?? []) part.refresh();
    for (const mesh of this.ground.children as GroundMesh[]) mesh.material = this.material;
    for (const { children } of [this.ground, this.objects])
      for (const child of children) {
        child.castShadow = this.castShadow;
        child.receiveShadow = this.receiveShadow;
        child.layers.mask = this.layers.mask;
      }
    this.updateMatrixWorld();
  }

  /** Waits for all the ground around the camera, and shows it at once. Await it before the first frame, or a jump. */
  async load(camera: Object3D, ...others: Object3D[]): Promise<void> {
    await this.#stream.load(...this.#eyesOf([camera, ...others]));
    if (!this.#isDisposed) this.update(camera, ...others);
  }

  /** The height of the triangles that are drawn at (x, z), in the terrain's own space, or undefined where there are none. */
  heightAt(x: number, z: number): number | undefined {
    return this.#stream.heightAt(x, z);
  }

  /** Another terrain of the same field and options, in the same place. It streams for itself. */
  override clone(): this {
    return this.#remake().copy(this, false) as this;
  }

  /** Ends the workers, frees all that the terrain made, and takes it out of the scene. Your materials and models stay. */
  override dispose(): void {
    this.#isDisposed = true;
    this.#stream.dispose();
    for (const { geometry } of this.#meshes.values()) geometry.dispose();
    // Older releases of three.js have no Object3D.dispose.
    for (const each of [...this.#meshes.values(), ...this.#owned.splice(0)]) each.dispose?.();
    for (const each of [this.#meshes, this.#instances, this.ground, this.objects]) each.clear();
    this.removeFromParent();
    super.dispose?.();
  }

  #ownMaterial(): Material {
    const material = createGroundMaterial();
    this.#owned.push(material, ...(material.map ? [material.map] : []));
    return material;
  }

  #eyesOf(objects: readonly Object3D[]): Vec3[] {
    return objects.map((object) => {
      if (!object?.isObject3D) throw new InputError('camera is not an object of three.js. Give your camera.');
      return this.worldToLocal(object.getWorldPosition(new Vector3())).toArray();
    });
  }
}
