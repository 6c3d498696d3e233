// What Download makes of a state, and the command that makes the same file.
import type { BakeOptions } from '../../io/bake/bake.js';
import { listed } from '../../io/mesh/names.js';
import type { Recipe } from '../../recipe/schema.js';
import type { Rasters } from '../../sources/raster/raster.js';
import type { MeshChoice, State } from '../state.js';
import { planMesh } from './mesh-plan.js';
import { planTerrain } from './terrain-plan.js';

export interface ExportPlan {
  /** The file's name. */
  readonly name: string;
  readonly recipe: Recipe;
  /** In seconds. */
  readonly time: number;
  readonly work:
    | { readonly mesh: MeshChoice }
    | { readonly mesh?: undefined; readonly rasters: Rasters; readonly options: BakeOptions };
  readonly command: string;
  /** The name under which the command expects the saved recipe, unless it can do without. */
  readonly recipeFile?: string;
  /** The height maps that the command expects in its folder. */
  readonly inputs?: readonly string[];
  /** What the file holds, in a line. */
  readonly summary: string;
  /** What the picture shows and the file will lack. */
  readonly lacks?: string;
  /** Why the viewer cannot make this file. */
  readonly refusal?: string;
}

/** A clause to follow "This command makes the same file". */
export function describeInputs({ inputs = [] }: ExportPlan): string {
  return inputs.length > 0 ? `, in a folder with ${listed(inputs)}` : '';
}

/** Throws an InputError where the chosen size is none that a grid can have. */
export function planExport(state: State): ExportPlan {
  return state.mesh ? planMesh(state, state.mesh) : planTerrain(state);
}
