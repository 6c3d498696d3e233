// What a rule's objects look like: the user's model, or else ours.
import {
  BufferGeometry,
  DoubleSide,
  Float32BufferAttribute,
  type Mesh,
  MeshLambertMaterial,
  type LOD,
  type Material,
  type Object3D,
} from 'three';
import { InputError } from '../errors.js';
import type { ScatterRule } from '../field/scatter-rules.js';
import { show } from '../recipe/validate.js';
import { paintedModel } from '../scatter/models/registry.js';
import type { ModelDetail } from '../scatter/models/sketch.js';

/** The geometry is the terrain's own, to dispose of. */
export interface Part {
  readonly geometry: BufferGeometry;
  readonly material: Material | Material[];
}

/** One level of detail, and the distance at which it ends. */
export interface ModelLevel {
  readonly parts: readonly Part[];
  readonly distance: number;
}

/** In a model's heights: where each of our levels of detail starts. */
const STARTS = [0, 4, 20];

/** Each level ends where the next starts. Those that start beyond `distance` are never made. */
function levelsFrom(starts: readonly number[], distance: number, partsOf: (level: number) => Part[]): ModelLevel[] {
  return starts.flatMap((start, level) => {
    const end = Math.min(distance, starts[level + 1] ?? distance);
    return end > (level > 0 ? start : 0) ? { parts: partsOf(level), distance: end } : [];
  });
}

/** The meshes in a model, with their places, turns and scales worked into copies of their geometry. */
function partsIn(model: Object3D): Part[] {
  const parts: Part[] = [];
  const visit = (object: Object3D, outer: Object3D['matrix']): void => {
    if (object.matrixAutoUpdate) object.updateMatrix();
    const matrix = outer.clone().multiply(object.matrix);
    const { isMesh, geometry, material } = object as Mesh;
    if (isMesh) parts.push({ geometry: transformed(geometry, matrix), material });
    for (const child of object.children) if (child.visible) visit(child, matrix);
  };
  visit(model, model.matrix.clone().identity());
  return parts;
}

/** A compressed model's vertices are small integers, which could not hold the result. */
function transformed(original: BufferGeometry, matrix: Object3D['matrix']): BufferGeometry {
  const geometry = original.clone();
  for (const name of ['position', 'normal', 'tangent'].filter((each) => geometry.hasAttribute(each))) {
    const attribute = geometry.getAttribute(name);
    const { count, itemSize } = attribute;
    const values = new Float32Array(count * itemSize).map((_, at) =>
      attribute.getComponent(Math.floor(at / itemSize), at % itemSize),
    );
    geometry.setAttribute(name, new Float32BufferAttribute(values, itemSize));
  }
  return geometry.applyMatrix4(matrix);
}

export function levelsOfModel(name: string, model: Object3D, distance: number): ModelLevel[] {
  let hasMesh = false;
  if (model.isObject3D) model.traverse((object) => (hasMesh ||= (object as Mesh).isMesh === true));
  if (!hasMesh)
    throw new InputError(
      `models[${show(name)}] holds no mesh. Give a Mesh, a Group or an LOD, such as a loaded glTF's scene; or null for none.`,
    );
  const { isLOD, levels } = model as LOD;
  if (!isLOD || levels.length === 0) return [{ parts: partsIn(model), distance }];
  model.updateMatrix();
  return levelsFrom(
    levels.map((level) => level.distance),
    distance,
    (level) =>
      partsIn(levels[level].object).map((part) => ({ ...part, geometry: part.geometry.applyMatrix4(model.matrix) })),
  );
}

export function createObjectMaterial(): Material {
  return new MeshLambertMaterial({ vertexColors: true, side: DoubleSide });
}

export function ownLevels(rule: ScatterRule, material: Material, distance: number): ModelLevel[] {
  const starts = STARTS.map((start) => start * Math.min(rule.size, 1.5 * rule.spacing));
  return levelsFrom(starts, distance, (detail) => {
    const { positions, normals, colors, indices } = paintedModel(rule, detail as ModelDetail);
    const geometry = new BufferGeometry()
      .setIndex(indices)
      .setAttribute('position', new Float32BufferAttribute(positions, 3))
      .setAttribute('normal', new Float32BufferAttribute(normals, 3))
      .setAttribute('color', new Float32BufferAttribute(colors, 3));
    return [{ geometry, material }];
  });
}
