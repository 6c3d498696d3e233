// The file beside 16-bit heights that turns their integers back into the terrain.
import { parse } from 'jsonc-parser';
import * as z from 'zod';
import { decodeText } from '../bytes.js';

/** A sidecar takes its file's whole name, so that baking hills.json to hills.png cannot overwrite the recipe. */
export function sidecarName(name: string): string {
  return `${name}.json`;
}

const sidecarSchema = z.object({
  sidecar: z.literal(1),
  range: z.tuple([z.number(), z.number()]),
  firstRow: z.enum(['north', 'south']),
  time: z.number(),
});

/** What a sidecar says of its bake that its recipe does not. */
export type Sidecar = z.output<typeof sidecarSchema>;

/** Gives nothing for a file that is no sidecar. */
export function parseSidecar(bytes: Uint8Array): Sidecar | undefined {
  return sidecarSchema.safeParse(parse(decodeText(bytes))).data;
}
