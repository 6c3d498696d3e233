import { InputError } from '../../errors.js';
import type { Context, Decoded } from './heightmap.js';
import { damaged, requireSides } from './limits.js';
import { readSamples } from './numbers.js';

/** Little-endian 16-bit levels, with no header. */
export function readR16(bytes: Uint8Array, { name, sidecar, notes }: Context): Decoded {
  const side = Math.sqrt(bytes.length / 2);
  if (!sidecar?.size && !Number.isInteger(side))
    throw new InputError(
      `its ${bytes.length} bytes are no square of 16-bit samples. If it is not cut short, save { "sidecar": 1, "size": [COLUMNS, ROWS] } beside it as ${name}.json.`,
    );
  const [columns, rows] = sidecar?.size ?? [side, side];
  requireSides(columns, rows);
  if (bytes.length !== 2 * columns * rows)
    throw damaged(`it holds ${bytes.length} bytes, and its sidecar's ${columns}×${rows} need ${2 * columns * rows}`);
  if (!sidecar)
    notes.push("It has no sidecar, so it is taken as little-endian, with north first. Unity's start at the south.");
  return { columns, rows, samples: readSamples(bytes, 'u2', false), top: 65535 };
}
