// What a sidecar says of the heights beside it. A bake writes every key; one written by hand may have any of them.
import * as z from 'zod';
import { blaming, InputError } from '../../errors.js';
import { validate } from '../../recipe/validate.js';
import { length } from '../../recipe/values.js';
import { decodeText } from '../bytes.js';
import { parseJson } from '../json.js';
import type { Decoded } from './heightmap.js';
import { requireHeightmapSize } from './limits.js';

const sidecarSchema = z.object({
  sidecar: z.literal(1),
  size: z.tuple([z.int(), z.int()]).optional(),
  spacing: length.optional(),
  range: z
    .tuple([z.number(), z.number()])
    .refine(([low, high]) => low < high, { error: 'is empty. Give the lowest height, and then a higher one.' })
    .optional(),
  firstRow: z.enum(['north', 'south']).optional(),
});

export type Sidecar = z.output<typeof sidecarSchema>;

function parseIfSidecar(bytes: Uint8Array): Sidecar | undefined {
  requireHeightmapSize(bytes.length, '.json');
  const text = decodeText(bytes);
  // Another program's JSON may have this name, and is held to none of a sidecar's rules.
  if (!/\bsidecar\b/.test(text)) return undefined;
  const content = parseJson(text, 'sidecar') as { sidecar?: unknown } | null;
  return content?.sidecar === undefined ? undefined : validate(sidecarSchema, content, 'the sidecar');
}

export function readSidecar(bytes: Uint8Array, notes: string[]): Sidecar | undefined {
  const sidecar = blaming('its sidecar', () => parseIfSidecar(bytes));
  if (!sidecar) notes.push('The JSON file beside it has no "sidecar": 1, and was not used.');
  return sidecar;
}

export function requireSidecarFits({ size }: Sidecar, { columns, rows }: Decoded): void {
  if (size && (size[0] !== columns || size[1] !== rows))
    throw new InputError(
      `it has ${columns}×${rows} samples, and its sidecar says ${size.join('×')}. Mend the sidecar's size and spacing, or remove it.`,
    );
}
