// Follows a 3MF's build through its components, to the meshes that are printed and where each stands.
import { mat4d } from 'wgpu-matrix';
import { InputError } from '../../../errors.js';
import { meshLimits, requireCount, requireTriangles } from '../limits.js';
import { MILLIMETERS_IN, type ReadContext, type Unit } from '../model.js';
import { listed, quoted } from '../names.js';
import { keyOf, type Archive } from './archive.js';
import { readModelFile, type ModelFile, type ObjectResource, type Reference } from './model-file.js';
import { MODEL_RELATION, USUAL_MODEL } from './names.js';
import { isSolid, type Project, type Settings } from './slicers.js';

/** Triangles `first` to `end` of an object, in their place. */
export interface Piece {
  readonly object: ObjectResource;
  readonly first: number;
  readonly end: number;
  readonly matrix: ArrayLike<number>;
  readonly name: string;
  /** The build item that it belongs to. */
  readonly assembly: number;
  /** From 1. */
  readonly filament: number;
}

function mainPathOf(archive: Archive): string {
  let path = USUAL_MODEL;
  if (archive.has('_rels/.rels'))
    archive.walk('_rels/.rels', (_, { Type, Target }) => (path = (Type === MODEL_RELATION && Target) || path));
  return path;
}

/** An object's mesh is whole, unless PrusaSlicer has divided it. */
function runsOf({ indices }: ObjectResource, said?: Settings): { first: number; end: number; part?: Settings }[] {
  const count = indices.length / 3;
  const parts = said?.parts.filter(({ first, last }) => first >= 0 && first <= last && last < count) ?? [];
  if (parts.length > 0) return parts.map((part) => ({ first: part.first, end: part.last + 1, part }));
  return count > 0 ? [{ first: 0, end: count }] : [];
}

export function readBuild(archive: Archive, project: Project, context: ReadContext): { unit: Unit; pieces: Piece[] } {
  const files = new Map<string, ModelFile>();
  const fileAt = (path: string): ModelFile => {
    const file = files.get(keyOf(path)) ?? readModelFile(archive, path, context);
    files.set(keyOf(path), file);
    return file;
  };
  const { unit, build } = fileAt(mainPathOf(archive));
  const pieces: Piece[] = [];
  const skipped: string[] = [];
  let [triangles, placed] = [0, 0];

  build.forEach((item, assembly) => {
    const said = project.objects.get(item.id);
    const place = (
      { path, id, matrix: own }: Reference,
      outer: Float64Array,
      holders: ObjectResource[],
      outerPart?: Settings,
    ): void => {
      const file = fileAt(path);
      const object = file.objects.get(id);
      if (!object) throw new InputError(`it uses object ${quoted(id)}, which ${quoted(path)} lacks. Export it again.`);
      if (holders.includes(object)) throw new InputError(`object ${quoted(id)} is a part of itself. Export it again.`);
      requireCount(++placed, 'objects, counting each copy', meshLimits.parts);
      requireCount(holders.length, 'objects inside objects', meshLimits.nesting);
      const scale = MILLIMETERS_IN[file.unit] / MILLIMETERS_IN[unit];
      const matrix = mat4d.multiply(outer, [...own]);
      const asObject = holders.length === 1 ? said?.parts.find((each) => each.id === id) : outerPart;
      for (const component of object.components) place(component, matrix, [...holders, object], asObject);
      for (const { first, end, part = asObject } of runsOf(object, holders.length === 0 ? said : undefined)) {
        const name = part?.values.get('name') || object.name || said?.values.get('name') || holders[0]?.name || '';
        if ((part && !isSolid(part)) || object.type.endsWith('support')) skipped.push(quoted(name || id));
        else {
          requireTriangles((triangles += end - first));
          const filament = Number(part?.values.get('extruder')) || Number(said?.values.get('extruder')) || 1;
          pieces.push({ object, first, end, matrix: mat4d.uniformScale(matrix, scale), name, assembly, filament });
        }
      }
    };
    place(item, mat4d.identity(), []);
  });
  if (skipped.length > 0)
    context.warn(`Modifiers, negative volumes and supports are left out, and cut nothing away: ${listed(skipped)}.`);
  return { unit, pieces };
}
