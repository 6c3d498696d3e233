import parseExr from 'parse-exr';
import { InputError } from '../../errors.js';
import type { Context, Decoded } from './heightmap.js';
import { damaged, requireLength, requireSides, requireStart } from './limits.js';

/** parse-exr's number for float32 results. */
const FLOAT = 1015;

const [DEEP_OR_MULTIPART, UNCOMPRESSED] = [0x18, 0];

/** More samples to a byte than any of its compressions packs. */
const MOST_PACKING = 2048;

/** parse-exr takes these types to have these lengths, whatever an attribute says. */
const LENGTHS = new Map(
  Object.entries({
    compression: 1,
    lineOrder: 1,
    envmap: 1,
    float: 4,
    int: 4,
    v2f: 8,
    rational: 8,
    timecode: 8,
    tiledesc: 9,
    v3f: 12,
    box2i: 16,
    chromaticities: 32,
  }),
);

function endOfText(bytes: Uint8Array, start: number): number {
  const end = bytes.indexOf(0, start);
  if (end < 0) throw damaged('it ends within its header');
  return end;
}

/** Each channel is a name and 16 bytes, and a zero follows the last. */
function lengthOfChannels(bytes: Uint8Array, start: number): number {
  let at = start;
  while (bytes[at] !== 0) at = endOfText(bytes, at) + 17;
  return at + 1 - start;
}

/** Where each attribute's value starts. An attribute is a name, a type, a length and a value. */
function attributesOf(bytes: Uint8Array, view: DataView): Map<string, number> {
  const attributes = new Map<string, number>();
  let at = 8;
  const text = (): string => new TextDecoder().decode(bytes.subarray(at, (at = endOfText(bytes, at) + 1) - 1));
  for (let name = text(); name; name = text()) {
    const type = text();
    const [start, length] = [at + 4, view.getUint32(at, true)];
    if (length !== (type === 'chlist' ? lengthOfChannels(bytes, start) : (LENGTHS.get(type) ?? length)))
      throw damaged(`its header's ${name} has the wrong length`);
    attributes.set(name, start);
    at = start + length;
  }
  return attributes;
}

/** parse-exr trusts the header: it allocates for any size, and never stops reading one that is cut short. */
function requireSoundHeader(bytes: Uint8Array): void {
  if (bytes[5] & DEEP_OR_MULTIPART) throw new InputError('it is a deep or multi-part EXR. Save it as a plain one.');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const attributes = attributesOf(bytes, view);
  const [window, compression] = [attributes.get('dataWindow'), attributes.get('compression')];
  if (!window || !compression) throw damaged('its header states no size or no compression');
  const [left, top, right, bottom] = [0, 4, 8, 12].map((at) => view.getInt32(window + at, true));
  const [columns, rows] = [right - left + 1, bottom - top + 1];
  requireSides(columns, rows);
  requireLength(bytes, Math.floor(columns * rows * (bytes[compression] === UNCOMPRESSED ? 2 : 1 / MOST_PACKING)));
}

function decode(bytes: Uint8Array): ReturnType<typeof parseExr> {
  const isWhole = bytes.byteLength === bytes.buffer.byteLength;
  try {
    return parseExr((isWhole ? bytes : new Uint8Array(bytes)).buffer as ArrayBuffer, FLOAT);
  } catch (error) {
    if (!/unsupported/.test(String(error))) throw error;
    throw new InputError('its channels or its compression are not read. Save it as RGB or Y in floats, with ZIP.');
  }
}

export function readExr(bytes: Uint8Array, { notes }: Context): Decoded {
  requireStart(bytes, 'an EXR', 'v/1\x01');
  requireSoundHeader(bytes);
  const { width: columns, height: rows, data } = decode(bytes);
  const channels = data.length / (columns * rows);
  const samples = new Float32Array(columns * rows);
  let isGrey = true;
  // It gives the bottom row first.
  for (let row = rows - 1, from = 0; row >= 0; row--)
    for (let at = row * columns; at < (row + 1) * columns; at++, from += channels) {
      samples[at] = data[from];
      if (channels > 1 && !Object.is(data[from], data[from + 1])) isGrey = false;
    }
  if (!isGrey) notes.push('It is in colour, and its red is taken as its heights.');
  return { columns, rows, samples };
}
