import { Primitive, type Document } from '@gltf-transform/core';
import { mat4d } from 'wgpu-matrix';
import { toSrgb } from '../../cpu/colors.js';
import { InputError, messageOf } from '../../errors.js';
import type { Attribute } from '../../mesh/mesh.js';
import type { StatedNormals } from '../../mesh/shading.js';
import { decodeGltf, materialsOnly } from './gltf-io.js';
import { fromGltf } from './gltf-materials.js';
import { countTriangles, listInstances, type Instance, type Triangles } from './gltf-scene.js';
import { openGltf } from './gltf-source.js';
import { NO_MATERIAL, WHITE, type ReadContext, type ReadModel } from './model.js';

const { TRIANGLES, TRIANGLE_FAN } = Primitive.Mode;

const isMirrored = ({ matrix }: Instance): boolean => mat4d.determinant(matrix) < 0;

function writeTriangles(
  instance: Instance,
  { place, primitive, count }: Triangles,
  firstVertex: number,
  dst: Uint32Array,
): void {
  const [indices, mode] = [primitive.getIndices()?.getArray(), primitive.getMode()];
  const [{ points }, mirrored] = [instance, isMirrored(instance)];
  for (let n = 0; n < count; n++) {
    const [a, b, c] =
      mode === TRIANGLES
        ? [3 * n, 3 * n + 1, 3 * n + 2]
        : mode === TRIANGLE_FAN
          ? [0, n + 1, n + 2]
          : [n, n + 1 + (n % 2), n + 2 - (n % 2)];
    (mirrored ? [a, c, b] : [a, b, c]).forEach((corner, at) => {
      const vertex = indices?.[corner] ?? corner;
      if (!(vertex >= 0 && vertex < points.getCount()))
        throw new InputError(`${place} uses vertex ${vertex}, but has only ${points.getCount()}. Export it again.`);
      dst[3 * n + at] = firstVertex + vertex;
    });
  }
}

/** Joins one attribute of all instances. An instance without it starts from `absent`. */
function gather(
  instances: Instance[],
  semantic: string,
  absent: readonly number[],
  convert: (value: readonly number[], instance: Instance) => number[],
): Attribute {
  const values = new Float64Array(absent.length * instances.reduce((sum, { points }) => sum + points.getCount(), 0));
  let at = 0;
  for (const instance of instances) {
    const [{ primitive, place }] = instance.primitives;
    const accessor = primitive.getAttribute(semantic);
    for (let vertex = 0, count = instance.points.getCount(); vertex < count; vertex++, at += absent.length) {
      const value = convert(accessor?.getElement(vertex, []) ?? absent, instance);
      if (!value.every(Number.isFinite))
        throw new InputError(`${place} has a ${semantic} that is not finite, at vertex ${vertex}. Export it again.`);
      values.set(value, at);
    }
  }
  return { size: absent.length, values };
}

/** A point in the world if `w` is 1, and a direction if it is 0. */
function inWorld([x, y, z]: readonly number[], w: 0 | 1, { matrix: m }: Instance): number[] {
  return [0, 1, 2].map((row) => m[row] * x + m[row + 4] * y + m[row + 8] * z + m[row + 12] * w);
}

/** Exporters often write a tangent that is not finite, where UVs have no area. It is left for the writer to choose. */
function toTangent(value: readonly number[], instance: Instance): number[] {
  const direction = inWorld(value, 0, instance);
  const length = Math.hypot(...direction);
  return [...direction.map((part) => part / length), isMirrored(instance) ? -value[3] : value[3]].map((part) =>
    Number.isFinite(part) ? part : 0,
  );
}

/** Normals only tell hard edges, by differing, so they are turned as directions are. One that is not finite counts as none. */
function statedNormals(instances: Instance[], normalIndices: Uint32Array): StatedNormals {
  const { values } = gather(instances, 'NORMAL', [0, 0, 0], (normal, instance) =>
    normal.every(Number.isFinite) ? inWorld(normal, 0, instance) : [0, 0, 0],
  );
  return { normals: Float32Array.from(values), normalIndices };
}

function toColor([red, green, blue, opacity = 1]: readonly number[], { tint = [] }: Instance): number[] {
  return [...[red, green, blue].map((value, channel) => toSrgb(value * (tint[channel] ?? 1))), opacity];
}

function attributesOf(instances: Instance[]): Record<string, Attribute> {
  const attributes: Record<string, Attribute> = {};
  const semantics = new Set<string>();
  for (const { primitives, tint } of instances) {
    for (const semantic of primitives[0].primitive.listSemantics()) semantics.add(semantic);
    if (tint) semantics.add('COLOR_0');
  }
  for (const semantic of semantics) {
    const set = /^TEXCOORD_(\d)$/.exec(semantic)?.[1];
    if (set) attributes[set === '0' ? 'uv' : `uv${set}`] = gather(instances, semantic, [0, 1], ([u, v]) => [u, 1 - v]);
    if (semantic === 'COLOR_0') attributes.color = gather(instances, semantic, WHITE, toColor);
    if (semantic === 'TANGENT') attributes.tangent = gather(instances, semantic, [0, 0, 0, 0], toTangent);
  }
  return attributes;
}

function flatten(document: Document, context: ReadContext): ReadModel {
  const instances = listInstances(document, context);
  const materials = document.getRoot().listMaterials();
  const numbers = new Map(materials.map((material, index) => [material, index]));
  const total = instances.reduce((sum, instance) => sum + countTriangles(instance), 0);
  const [indices, materialIndices] = [new Uint32Array(3 * total), new Uint32Array(total)];
  let [vertex, triangle] = [0, 0];
  for (const instance of instances) {
    for (const triangles of instance.primitives) {
      const material = triangles.primitive.getMaterial();
      writeTriangles(instance, triangles, vertex, indices.subarray(3 * triangle));
      materialIndices.fill((material && numbers.get(material)) ?? NO_MATERIAL, triangle, (triangle += triangles.count));
    }
    vertex += instance.points.getCount();
  }
  const placed = gather(instances, 'POSITION', [0, 0, 0], (point, instance) => inWorld(point, 1, instance));
  return {
    positions: placed.values as Float64Array,
    indices,
    attributes: attributesOf(instances),
    materialIndices,
    shading: statedNormals(instances, indices),
    materials: materials.map(fromGltf),
  };
}

/** Reads the default scene as one mesh in world space. */
export async function readGltf(bytes: Uint8Array, context: ReadContext): Promise<ReadModel> {
  try {
    const source = await openGltf(bytes, context);
    return { ...flatten(await decodeGltf(source, context.dracoWasmUrl), context), gltf: materialsOnly(source) };
  } catch (error) {
    throw error instanceof InputError
      ? error
      : new InputError(`it is not valid glTF 2.0 (${messageOf(error)}). Export it again.`);
  }
}
