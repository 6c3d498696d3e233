// The file beside 16-bit heights that turns their integers back into the terrain.
import { parse } from 'jsonc-parser';
import * as z from 'zod';
import type { GridWindow } from '../../field/grid.js';
import type { Recipe } from '../../recipe/schema.js';
import { decodeText } from '../bytes.js';
import { writeJson } from '../json.js';
import type { RasterLayout } from '../raster/raster.js';

const recordSchema = z.object({
  sidecar: z.literal(1),
  range: z.tuple([z.number(), z.number()]),
  firstRow: z.enum(['north', 'south']),
  time: z.number(),
});

/** What a sidecar says of its bake that its recipe does not. */
export type BakeRecord = z.output<typeof recordSchema>;

export function writeSidecar(
  { columns, rows, spacing, range, corner }: RasterLayout,
  { firstRow, window, time, recipe }: Pick<BakeRecord, 'firstRow' | 'time'> & { window: GridWindow; recipe?: Recipe },
): Uint8Array<ArrayBuffer> {
  return writeJson({ sidecar: 1, size: [columns, rows], spacing, range, corner, firstRow, window, time, recipe });
}

/** Gives nothing for a file that no bake wrote. */
export function parseSidecar(bytes: Uint8Array): BakeRecord | undefined {
  return recordSchema.safeParse(parse(decodeText(bytes))).data;
}
