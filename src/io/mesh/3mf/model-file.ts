// One model file of a 3MF, as it is written: objects, their colours, and what to build of them.
import { InputError } from '../../../errors.js';
import { show } from '../../../recipe/validate.js';
import { MILLIMETERS_IN, type Material, type ReadContext, type Unit } from '../model.js';
import { quoted } from '../names.js';
import type { Archive, Attributes } from './archive.js';
import { HEX_COLOR, MATERIALS, PRODUCTION } from './names.js';

/** An object, put somewhere. `matrix` is 4 × 4 by columns. */
export interface Reference {
  readonly path: string;
  readonly id: string;
  readonly matrix: readonly number[];
}

export interface ObjectResource {
  readonly name: string;
  readonly type: string;
  readonly positions: number[];
  readonly indices: number[];
  /** Three for each triangle, as far as the last that has any. */
  readonly colors: (Material | undefined)[];
  /** What a slicer's brush left on a triangle, in that slicer's code. */
  readonly paint: Map<number, string>;
  readonly components: Reference[];
}

export interface ModelFile {
  unit: Unit;
  readonly objects: Map<string, ObjectResource>;
  readonly build: Reference[];
}

/** The extensions that a file may require. Triangle sets only name some triangles. */
const isUnderstood = (namespace: string): boolean =>
  namespace === MATERIALS || namespace === PRODUCTION || namespace.includes('/trianglesets/');

const LEFT_OUT: Partial<Record<string, string>> = {
  texture2dgroup: 'textures',
  compositematerials: 'mixed materials',
  multiproperties: 'layered materials',
  beamlattice: 'beam lattices',
  slicestack: 'slices',
};

function mistake(text: string): InputError {
  return new InputError(`${text}. Export it again.`);
}

function numberOf(text: string | undefined, what: string): number {
  const value = text?.trim() ? Number(text) : NaN;
  if (!Number.isFinite(value))
    throw mistake(`${what} is ${text === undefined ? 'missing' : show(text)}, and must be a number`);
  return value;
}

export function colorOf(hex = ''): number[] {
  if (!HEX_COLOR.test(hex)) throw mistake(`the colour ${show(hex)} is not of the form #RRGGBB`);
  return [1, 3, 5, 7].map((at) => parseInt(hex.slice(at, at + 2) || 'ff', 16) / 255);
}

function matrixOf(transform = '1 0 0 0 1 0 0 0 1 0 0 0'): number[] {
  const values = transform.trim().split(/\s+/);
  if (values.length !== 12) throw mistake(`a transform has ${values.length} numbers, and needs 12`);
  return values.flatMap((text, at) => [
    numberOf(text, 'part of a transform'),
    ...(at % 3 === 2 ? [Number(at === 11)] : []),
  ]);
}

function unitOf(attributes: Attributes): Unit {
  const { unit = 'millimeter', requiredextensions = '' } = attributes;
  for (const prefix of requiredextensions.match(/\S+/g) ?? []) {
    const namespace = attributes[`xmlns:${prefix}`] ?? prefix;
    if (!isUnderstood(namespace))
      throw new InputError(
        `it needs the extension ${quoted(namespace)}, which is not read. Export it as plain triangles.`,
      );
  }
  if (Object.hasOwn(MILLIMETERS_IN, unit)) return unit as Unit;
  throw mistake(`its unit is ${show(unit)}, which is none of ${Object.keys(MILLIMETERS_IN).join(', ')}`);
}

const withoutPrefix = (name: string): string => name.slice(name.indexOf(':') + 1);

export function readModelFile(archive: Archive, path: string, { warn }: ReadContext): ModelFile {
  const file: ModelFile = { unit: 'millimeter', objects: new Map(), build: [] };
  /** A group of a kind that is left out has no entries. */
  const groups = new Map<string | undefined, Material[]>();
  let group: Material[] = [];
  let object: ObjectResource | undefined;
  let defaults: Attributes = {};

  const referenceOf = (attributes: Attributes): Reference => ({
    path: Object.entries(attributes).find(([key]) => key.endsWith(':path'))?.[1] ?? path,
    id: attributes.objectid ?? '',
    matrix: matrixOf(attributes.transform),
  });

  const addTriangle = ({ positions, indices, colors, paint }: ObjectResource, attributes: Attributes): void => {
    const first = indices.length;
    for (const text of [attributes.v1, attributes.v2, attributes.v3]) {
      const vertex = numberOf(text, "a triangle's vertex");
      if (vertex >>> 0 !== vertex || 3 * vertex >= positions.length)
        throw mistake(
          `a triangle of object ${defaults.id} uses vertex ${vertex}, but there are only 0 to ${positions.length / 3 - 1}`,
        );
      indices.push(vertex);
    }
    const painted = attributes.paint_color ?? attributes['slic3rpe:mmu_segmentation'];
    if (painted) paint.set(first / 3, painted);
    const { p1 = defaults.pindex ?? '0', p2, p3 } = attributes;
    const pid = attributes.p1 === undefined ? defaults.pid : (attributes.pid ?? defaults.pid);
    if (pid === undefined || groups.get(pid)?.length === 0) return;
    const corners = (p2 && p3 ? [p1, p2, p3] : [p1, p1, p1]).map((index) => groups.get(pid)?.[Number(index)]);
    if (corners.includes(undefined))
      return warn('Some triangles name a colour that the file lacks, so they have none.');
    while (colors.length < first) colors.push(undefined);
    colors.push(...corners);
  };

  archive.walk(path, (tag, attributes, holder) => {
    const [name, parent] = [withoutPrefix(tag), withoutPrefix(holder)];
    if (name === 'vertex' && parent === 'vertices' && object) {
      const { x, y, z } = attributes;
      object.positions.push(numberOf(x, "a vertex's x"), numberOf(y, "a vertex's y"), numberOf(z, "a vertex's z"));
    } else if (name === 'triangle' && object) addTriangle(object, attributes);
    else if (name === 'component') object?.components.push(referenceOf(attributes));
    else if (name === 'item') file.build.push(referenceOf(attributes));
    else if (name === 'model' && parent === '') file.unit = unitOf(attributes);
    else if (name === 'base') group.push({ name: attributes.name ?? '', color: colorOf(attributes.displaycolor) });
    else if (name === 'color')
      group.push({ color: colorOf(attributes.color), name: attributes.color?.toUpperCase() ?? '' });
    else if (name === 'object') {
      const { id = '', name = '', type = 'model' } = (defaults = attributes);
      object = { name, type, positions: [], indices: [], colors: [], paint: new Map(), components: [] };
      file.objects.set(id, object);
    } else if (parent === 'resources') {
      object = undefined;
      groups.set(attributes.id, (group = []));
    }
    if (Object.hasOwn(LEFT_OUT, name)) warn(`Its ${LEFT_OUT[name]} are left out.`);
  });
  return file;
}
