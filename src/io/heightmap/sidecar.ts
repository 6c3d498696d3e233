// What a sidecar says of the heights beside it. A bake writes every key; one written by hand may have any of them.
import { parse } from 'jsonc-parser';
import * as z from 'zod';
import { blaming, InputError } from '../../errors.js';
import { validate } from '../../recipe/validate.js';
import { length } from '../../recipe/values.js';
import { decodeText } from '../bytes.js';
import type { Decoded } from './heightmap.js';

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

export function readSidecar(bytes: Uint8Array, notes: string[]): Sidecar | undefined {
  const errors: Parameters<typeof parse>[1] = [];
  const content = parse(decodeText(bytes), errors, { allowTrailingComma: true }) as { sidecar?: unknown } | null;
  if (content?.sidecar === undefined) {
    notes.push('The JSON file beside it has no "sidecar": 1, and was not used.');
    return undefined;
  }
  if (errors.length > 0) throw new InputError('its sidecar is cut short, or is not JSON. Mend it, or bake both again.');
  return blaming('its sidecar', () => validate(sidecarSchema, content, 'the sidecar'));
}

export function requireSidecarFits({ size }: Sidecar, { columns, rows }: Decoded): void {
  if (size && (size[0] !== columns || size[1] !== rows))
    throw new InputError(
      `it has ${columns}×${rows} samples, and its sidecar says ${size.join('×')}. Mend the sidecar's size and spacing, or remove it.`,
    );
}
