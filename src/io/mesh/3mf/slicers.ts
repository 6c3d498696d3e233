// What PrusaSlicer, Bambu Studio and OrcaSlicer keep beside the model: the parts' names and filaments, and which of the
// meshes are no solids at all. It has no specification.
import type { Material, ReadContext } from '../model.js';
import type { Archive } from './archive.js';
import { colorOf } from './model-file.js';

/** What is said of an object, or of one of its parts. */
export interface Settings {
  readonly values: Map<string, string>;
  /** PrusaSlicer's parts are runs of one mesh's triangles, from `first` to `last`. The others' are objects, with an `id`. */
  readonly id?: string;
  readonly first: number;
  readonly last: number;
  readonly parts: Settings[];
}

export interface Project {
  /** By the number of an object in the main model file. */
  readonly objects: ReadonlyMap<string | undefined, Settings>;
  readonly filaments: readonly Material[];
}

const OBJECT_FILES = ['Metadata/model_settings.config', 'Metadata/Slic3r_PE_model.config'];
const PRINT_FILES = ['Metadata/project_settings.config', 'Metadata/Slic3r_PE.config'];

/** One is JSON, and the other has lines such as `; extruder_colour = #FF8000;""`. */
function filamentsIn(text: string): Material[] {
  const listed = (pattern: RegExp): (string | undefined)[] =>
    (pattern.exec(text)?.[1].split(/[,;]/) ?? []).map((entry) => /#[\da-f]{6}/i.exec(entry)?.[0]);
  const ofExtruders = listed(/^; extruder_colour = (.*)/m);
  const ofFilaments = [...listed(/^; filament_colour = (.*)/m), ...listed(/"filament_colour"\s*:\s*\[([^\][]*)/)];
  return ofFilaments.map((hex, at) => ({
    name: `Filament ${at + 1}`,
    color: colorOf(ofExtruders[at] ?? hex ?? '#FFFFFF'),
  }));
}

export function readProject(archive: Archive, { warn }: ReadContext): Project {
  const objects = new Map<string | undefined, Settings>();
  let object: Settings | undefined;
  for (const path of OBJECT_FILES.filter((each) => archive.has(each))) {
    archive.walk(path, (name, { id, key = '', value = '', subtype, firstid, lastid }, parent) => {
      const settings = {
        values: new Map<string, string>(),
        id,
        first: Number(firstid),
        last: Number(lastid),
        parts: [],
      };
      if (subtype) settings.values.set('volume_type', subtype);
      if (name === 'object') objects.set(id, (object = settings));
      else if (parent === 'object' && name === 'metadata') object?.values.set(key, value);
      else if (name === 'part' || name === 'volume') object?.parts.push(settings);
      else if (name === 'metadata' && /^(part|volume)$/.test(parent)) object?.parts.at(-1)?.values.set(key, value);
    });
  }
  const print = PRINT_FILES.find((each) => archive.has(each));
  if (print) warn("The slicer's settings are left out, with its supports, seams and choice of filaments.");
  return { objects, filaments: print ? filamentsIn(archive.text(print)) : [] };
}

/** Modifiers, negative volumes and the blocks that place supports are meshes too. */
export function isSolid({ values }: Settings): boolean {
  return /^(normal_part|ModelPart)$/.test(values.get('volume_type') ?? 'ModelPart') && values.get('modifier') !== '1';
}

/**
 * The filament, from 1, of a triangle that is painted all over: "4" and "8" are the first two, and "0C", "1C" and so on
 * the rest. Any other code cuts the triangle into pieces.
 */
export function paintedFilament(code: string): number | undefined {
  if (/^[048]$/.test(code)) return Number(code) / 4;
  return /^[\dA-E]C$/.test(code) ? 3 + parseInt(code[0], 16) : undefined;
}
