// What a caller may ask of a bake.
import * as z from 'zod';
import { pair } from '../../recipe/values.js';
import { engineNames, type EngineName } from './engines.js';
import { mapNames, type MapName } from './maps.js';
import { meshSettingsShape, type MeshSettings } from './mesh/settings.js';

export interface BakeSettings extends MeshSettings {
  /** In seconds. Default 0. */
  time?: number;
  /** What a raster holds. Default `height`. */
  map?: MapName;
  /** Sets the default format, the row order and the normal convention, and checks the size. */
  engine?: EngineName;
  /** The heights that 16 bits span. Default: the true range for one file, and ± the amplitude bound for tiles. */
  range?: readonly [number, number];
  /** Gives tiles the true range of the whole grid, which takes a first pass over it. Default false. */
  trueRange?: boolean;
  /** Tiles along each side, or [columns, rows]. */
  tiles?: number | readonly [number, number];
  /** Whether neighbouring tiles both hold their common edge. Without it, they are plain cuts of one picture. Default true. */
  sharedEdges?: boolean;
  /** Samples of any map but the heights to each cell. Above 1, a GLB embeds such a normal map, and a simplified one its colours too. Default 1. */
  detail?: number;
  /** Measures a mesh's x and z from the grid's centre, where an STL is most precise. Default false. */
  recenter?: boolean;
}

const tileCount = z.int().min(1).max(1024);
export const settingsSchema = z.object({
  time: z.number().default(0),
  map: z.enum(mapNames).default('height'),
  engine: z.enum(engineNames).optional(),
  range: pair
    .refine(([low, high]) => low < high, { error: 'is empty. Give the lowest height, and then a higher one.' })
    .optional(),
  trueRange: z.boolean().default(false),
  tiles: z
    .union([tileCount, z.tuple([tileCount, tileCount])], { error: 'Give a count, or [columns, rows].' })
    .optional(),
  sharedEdges: z.boolean().default(true),
  detail: z.int().min(1).max(64).default(1),
  recenter: z.boolean().default(false),
  ...meshSettingsShape,
});

/** With their defaults. */
export type CheckedSettings = z.output<typeof settingsSchema>;
