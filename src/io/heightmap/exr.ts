import parseExr from 'parse-exr';
import { InputError } from '../../errors.js';
import type { Context, Decoded } from './heightmap.js';
import { damaged, requireLength, requireSides, requireStart } from './limits.js';

/** parse-exr's number for float32 results. */
const FLOAT = 1015;

const [DEEP_OR_MULTIPART, UNCOMPRESSED] = [0x18, 0];

/** More samples to a byte than any of its compressions packs. */
const MOST_PACKING = 2048;

/** Where each attribute's value starts. An attribute is a name, a type, a length and a value. */
function attributesOf(bytes: Uint8Array, view: DataView): Map<string, number> {
  const attributes = new Map<string, number>();
  for (let at = 8; bytes[at] !== 0;) {
    const nameEnd = bytes.indexOf(0, at);
    const typeEnd = bytes.indexOf(0, nameEnd + 1);
    if (nameEnd < 0 || typeEnd < 0) throw damaged('it ends within its header');
    attributes.set(new TextDecoder().decode(bytes.subarray(at, nameEnd)), typeEnd + 5);
    at = typeEnd + 5 + view.getUint32(typeEnd + 1, true);
  }
  return attributes;
}

/** parse-exr trusts the header: it allocates for any size, and never stops reading one that is cut short. */
function checkHeader(bytes: Uint8Array): void {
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
  checkHeader(bytes);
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
