import { InputError } from '../../errors.js';

/** What a height map's file may hold. */
export const heightmapLimits = {
  /** The most that Node reads at once. */
  bytes: 2 ** 31 - 1,
  /** Text must fit in one string. */
  textBytes: 500 * 2 ** 20,
  /** 1 GiB of float32. */
  samples: 16385 ** 2,
  /** Anything larger is some program's mark for a void. */
  height: 1e15,
} as const;

export function requireHeightmapSize(bytes: number, most: number = heightmapLimits.bytes): void {
  if (bytes > most)
    throw new InputError(`it holds ${bytes} bytes, over the limit of ${most}. Crop it, or cut it into tiles.`);
}

/** Checks the sides that a file states, before anything is allocated for them. */
export function requireSides(columns: number, rows: number): void {
  if (![columns, rows].every((side) => Number.isInteger(side) && side >= 2))
    throw new InputError(`it has ${columns}×${rows} samples. A height map needs at least 2×2.`);
  if (columns * rows > heightmapLimits.samples)
    throw new InputError(
      `it has ${columns}×${rows} samples, over the limit of ${Math.sqrt(heightmapLimits.samples)}² in all. Crop it, shrink it, or cut it into tiles.`,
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
