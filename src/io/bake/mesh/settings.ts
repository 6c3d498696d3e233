// The settings that shape a terrain's mesh.
import * as z from 'zod';
import { InputError } from '../../../errors.js';

export interface MeshSettings {
  /** Leaves out the vertices that it can, and stays within this of every height of the grid. In the terrain's units. */
  maxError?: number;
  /** The most triangles in each file, a solid's walls and base included. */
  maxTriangles?: number;
  /** Compresses a GLB with EXT_meshopt_compression. Positions stay exact. Default false. */
  meshopt?: boolean;
  /** Closes the mesh with walls and a flat base. Default false. */
  solid?: boolean;
  /** The longer side of a solid, in millimetres. With tiles, that of them all. Default: it keeps the terrain's units. */
  printSize?: number;
  /** Multiplies a solid's heights. Default 1. */
  exaggeration?: number;
  /** A solid's thickness under its lowest ground: in millimetres, if it has a `printSize`. Default 2% of its longer side. */
  base?: number;
  /** The axis that heights run along. Default `z` for a solid or a 3MF, and else `y`. A GLB's is always `y`. */
  up?: 'y' | 'z';
}

/** A simplified mesh is held in memory, at about 60 bytes a triangle. */
export const MOST_SIMPLIFIED_TRIANGLES = 10_000_000;

export function tooManyTriangles(maxError: number, millions: string): InputError {
  return new InputError(
    `a max-error of ${maxError} takes ${millions} million triangles in one file, and the limit is ${MOST_SIMPLIFIED_TRIANGLES / 1e6} million. Raise the error, or cut the grid into more tiles.`,
  );
}

/** The rim of a solid takes two triangles of wall and one of base for each of its vertices. */
export const TRIANGLES_PER_RIM_VERTEX = 3;

export const meshSettingsShape = {
  maxError: z.number().min(0).optional(),
  maxTriangles: z.int().min(2).max(MOST_SIMPLIFIED_TRIANGLES).optional(),
  meshopt: z.boolean().optional(),
  solid: z.boolean().optional(),
  printSize: z.number().min(1).max(100_000).optional(),
  exaggeration: z.number().min(0.001).max(1000).optional(),
  base: z.number().positive().max(1e12).optional(),
  up: z.enum(['y', 'z']).optional(),
} satisfies Record<keyof MeshSettings, z.ZodType>;

const KEYS = Object.keys(meshSettingsShape) as (keyof MeshSettings)[];

/** Those that are in use, always in one order. */
export function meshSettingsOf(settings: MeshSettings): MeshSettings {
  return Object.fromEntries(
    KEYS.map((key) => [key, settings[key]] as const).filter(([, value]) => value !== undefined && value !== false),
  );
}

/** A setting as the command line spells it, without its dashes. Messages use it, since it reads well in a program too. */
export function flagOf(key: string): string {
  return key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}

export function isSimplified({ maxError, maxTriangles }: MeshSettings): boolean {
  return maxError !== undefined || maxTriangles !== undefined;
}

export function upOf({ up, solid }: MeshSettings, format: string): 'y' | 'z' {
  return up ?? (format === '3mf' || (solid && format !== 'glb') ? 'z' : 'y');
}

/** Refuses settings that do not suit the file, or each other. */
export function requireMeshSuits(
  name: string,
  settings: MeshSettings & { format: string; isMesh: boolean; detail: number; recenter: boolean },
): void {
  const { format, isMesh, detail, recenter, meshopt, solid, printSize, maxTriangles = Infinity, up } = settings;
  const given = Object.keys(meshSettingsOf(settings));
  if (!isMesh && given.length > 0)
    throw new InputError(`${flagOf(given[0])} applies to a mesh, and ${name} is none. Leave it out, or write a mesh.`);
  if (meshopt && format !== 'glb')
    throw new InputError(`meshopt compresses a GLB, and ${name} is none. Leave it out, or end the name in .glb.`);
  if (up === 'z' && format === 'glb')
    throw new InputError('a GLB always has y up, and Blender stands it upright as it opens it. Leave out up.');
  const ofSolid = given.find((key) => ['printSize', 'exaggeration', 'base'].includes(key));
  if (ofSolid && !solid) throw new InputError(`${flagOf(ofSolid)} applies to a solid. Add solid, or leave it out.`);
  if (solid && detail > 1)
    throw new InputError('detail gives a GLB textures, and a solid takes none. For finer heights, raise the size.');
  if (printSize && recenter)
    throw new InputError('print-size puts the corner of the block at the origin already. Leave out recenter.');
  const fewest = 2 + 4 * TRIANGLES_PER_RIM_VERTEX;
  if (solid && maxTriangles < fewest)
    throw new InputError(`max-triangles is ${maxTriangles}, and a solid takes at least ${fewest}. Raise it.`);
}
