import { InputError } from '../../errors.js';
import { extensionOf } from '../mesh/names.js';

/** What a height map's file may hold. */
export const heightmapLimits = {
  /** The most that Node reads at once. */
  bytes: 2 ** 31 - 1,
  /** 1 GiB of float32. */
  samples: 16385 ** 2,
  /** Anything larger is some program's mark for a void. */
  height: 1e15,
} as const;

const TOO_MUCH_GROUND = 'Crop it, shrink it, or cut it into tiles.';
const BARE_16_BITS = [2 * heightmapLimits.samples, TOO_MUCH_GROUND] as const;

/** The kinds of file that have a lower limit in bytes, by extension, and what to do past it. */
const SMALLER_FILES = new Map<string, readonly [number, string]>([
  // Text must fit in one string.
  ['asc', [500 * 2 ** 20, 'Convert it to GeoTIFF, or crop it.']],
  ['hgt', BARE_16_BITS],
  ['r16', BARE_16_BITS],
  ['raw', BARE_16_BITS],
  // It may hold a whole recipe, indented.
  ['json', [2 ** 24, 'Check that it is a sidecar.']],
  // A GeoTIFF that is baked from the map must have room for its text.
  ['prj', [2 ** 15, 'Check that it is a coordinate system.']],
]);

/** For a height map, or a file that lies beside one. */
export function requireHeightmapSize(bytes: number, name = ''): void {
  const [most, mend] = SMALLER_FILES.get(extensionOf(name)) ?? [heightmapLimits.bytes, TOO_MUCH_GROUND];
  if (bytes > most) throw new InputError(`it holds ${bytes} bytes, over the limit of ${most}. ${mend}`);
}

/** The one refusal that a file's first bytes can justify, without the rest. */
export class TooManySamples extends InputError {}

/** Checks the sides that a file states, before anything is allocated for them. */
export function requireSides(columns: number, rows: number): void {
  if (![columns, rows].every((side) => Number.isInteger(side) && side >= 2))
    throw new InputError(`it has ${columns}×${rows} samples. A height map needs at least 2×2.`);
  if (columns * rows > heightmapLimits.samples)
    throw new TooManySamples(
      `it has ${columns}×${rows} samples, over the limit of ${Math.sqrt(heightmapLimits.samples)}² in all. ${TOO_MUCH_GROUND}`,
    );
}

export function damaged(reason: string): InputError {
  return new InputError(`it is cut short or damaged: ${reason}. Download or export it again.`);
}

export function requireLength(bytes: Uint8Array, needed: number): void {
  if (!(needed <= bytes.length)) throw damaged(`it ends at byte ${bytes.length}, and needs at least ${needed}`);
}

/** Refuses a file that does not start as its name says that it should. */
export function requireStart(bytes: Uint8Array, format: string, ...starts: string[]): void {
  const head = String.fromCharCode(...bytes.subarray(0, 16));
  if (starts.some((start) => head.startsWith(start))) return;
  throw new InputError(
    /^\s*<|^version https/.test(head)
      ? `it is a web page or a Git LFS pointer, and not ${format}. Download the file itself.`
      : `it is not ${format}, whatever its name says. Give it the extension of its real format.`,
  );
}
