// npyjs refuses big-endian samples, which is how NumPy saves an SRTM tile that it has read.
import { InputError } from '../../errors.js';
import type { Decoded } from './heightmap.js';
import { damaged, requireLength, requireSides, requireStart } from './limits.js';
import { bytesIn, isNumberType, readSamples } from './numbers.js';

function transposed(samples: Float32Array, columns: number, rows: number): Float32Array {
  return samples.map((_, at) => samples[(at % columns) * rows + Math.floor(at / columns)]);
}

export function readNpy(bytes: Uint8Array): Decoded {
  requireStart(bytes, 'a NumPy array', '\x93NUMPY');
  requireLength(bytes, 12);
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const start = bytes[6] === 1 ? 10 + view.getUint16(8, true) : 12 + view.getUint32(8, true);
  requireLength(bytes, start);
  const header = new TextDecoder().decode(bytes.subarray(10, start));
  const [, order, type = ''] = /'descr':\s*'([<>|=])(\w+)'/.exec(header) ?? [];
  const shape = /'shape':\s*\(([^)]*)\)/.exec(header)?.[1];
  if (shape === undefined) throw damaged('its header states no shape');
  const sides = (shape.match(/\d+/g) ?? []).map(Number).filter((side) => side !== 1);
  if (!isNumberType(type))
    throw new InputError("its samples are not plain numbers. Save them with array.astype('float32').");
  if (sides.length !== 2) throw new InputError(`its shape is (${shape}). Save one of shape (rows, columns).`);
  const [rows, columns] = sides;
  requireSides(columns, rows);
  const end = start + columns * rows * bytesIn(type);
  requireLength(bytes, end);
  const samples = readSamples(bytes.subarray(start, end), type, order === '>');
  return {
    columns,
    rows,
    samples: /'fortran_order':\s*True/.test(header) ? transposed(samples, columns, rows) : samples,
  };
}
