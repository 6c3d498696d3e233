import { rounded } from '../../format.js';
import type { Box } from '../../mesh/mesh.js';

const CHUNK_BYTES = 2 ** 20;

const [MINUS, POINT, ZERO] = Array.from('-.0', (character) => character.charCodeAt(0));
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** The longest that `decimal` writes, as in -0.0000012345678901234567. */
export const MOST_DECIMAL_BYTES = 25;

/** Enough for float32, and more for a mesh that lies far from the origin. */
export function significantDigits(box: Box): number {
  return Math.min(17, 9 + Math.ceil(Math.log10(Math.max(1, Math.hypot(...box.center) / box.diagonal || 1))));
}

/** Fills a piece of a file from its start, with little-endian numbers or ASCII. */
export class Chunk {
  readonly #bytes: Uint8Array<ArrayBuffer>;
  readonly #view: DataView;
  #length = 0;

  constructor(capacity: number) {
    this.#bytes = new Uint8Array(capacity);
    this.#view = new DataView(this.#bytes.buffer);
  }

  get room(): number {
    return this.#bytes.length - this.#length;
  }

  get written(): Uint8Array<ArrayBuffer> {
    return this.#bytes.subarray(0, this.#length);
  }

  uint8(value: number): void {
    this.#bytes[this.#length++] = value;
  }

  /** For unsigned values too, which have the same bits. */
  int32(value: number): void {
    this.#view.setInt32(this.#length, value, true);
    this.#length += 4;
  }

  float32(value: number): void {
    this.#view.setFloat32(this.#length, value, true);
    this.#length += 4;
  }

  float64(value: number): void {
    this.#view.setFloat64(this.#length, value, true);
    this.#length += 8;
  }

  ascii(text: string): void {
    for (let at = 0; at < text.length; at++) this.#bytes[this.#length++] = text.charCodeAt(at);
  }

  /** A whole number below 2³¹, with zeros in front of it up to `width` digits. */
  digits(value: number, width = 1): void {
    while (value >= POWERS_OF_TEN[width]) width++;
    for (let at = this.#length + width - 1, rest = value | 0; at >= this.#length; at--) {
      const tens = (rest / 10) | 0;
      this.#bytes[at] = ZERO + rest - 10 * tens;
      rest = tens;
    }
    this.#length += width;
  }

  /** To this many significant digits. Going through strings takes several times as long, so only rare numbers do. */
  decimal(value: number, significant: number): void {
    if (value === 0) return this.uint8(ZERO);
    const size = Math.abs(value);
    let places = significant - 1 - Math.floor(Math.log10(size));
    if (!(size >= 1e-6 && places >= 0 && significant <= 9)) return this.ascii(String(rounded(value, significant)));
    let scaled = Math.round(size * POWERS_OF_TEN[places]) | 0;
    for (; places > 0 && scaled % 10 === 0; places--) scaled = (scaled / 10) | 0;
    const whole = Math.floor(scaled / POWERS_OF_TEN[places]);
    if (value < 0) this.uint8(MINUS);
    this.digits(whole);
    if (places === 0) return;
    this.uint8(POINT);
    this.digits(scaled - whole * POWERS_OF_TEN[places], places);
  }
}

/** Writes `count` records of at most `mostBytes` each, a chunk at a time, as the chunks are asked for. */
export function* records(
  count: number,
  mostBytes: number,
  write: (index: number, chunk: Chunk) => void,
): Iterable<Uint8Array<ArrayBuffer>> {
  for (let index = 0; index < count;) {
    const chunk = new Chunk(Math.min(CHUNK_BYTES, (count - index) * mostBytes));
    while (index < count && chunk.room >= mostBytes) write(index++, chunk);
    yield chunk.written;
  }
}
