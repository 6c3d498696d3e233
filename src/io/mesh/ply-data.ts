// The container of PLY: a header that lists elements and their properties, and then their values as text or binary.
import { blame, InputError } from '../../errors.js';
import { show } from '../../recipe/validate.js';
import { decodeText, encodeText } from '../bytes.js';
import { meshLimits, requireCorners, requireCount, requireTriangles } from './limits.js';
import { plainName } from './names.js';
import { forEachLine, toNumber, toNumberOrNan } from './words.js';

export interface Scalar {
  readonly bytes: number;
  readonly getter: `get${'Int8' | 'Uint8' | 'Int16' | 'Uint16' | 'Int32' | 'Uint32' | 'Float32' | 'Float64'}`;
}

export interface Element {
  readonly name: string;
  readonly count: number;
  /** A property with a `lengthType` is a list. */
  readonly properties: { readonly name: string; readonly type: Scalar; readonly lengthType?: Scalar }[];
}

interface Body {
  next(this: void, type: Scalar): number;
  /** Moves on to the next record, and tells whether this one held more values than were read. */
  endRecord(this: void): boolean;
  /** Whether enough is left unread to be more than padding. */
  hasMore(this: void): boolean;
}

interface Header {
  readonly elements: Element[];
  readonly comments: string[];
}

export type Ply = Header & Body;

const OLD_NAMES = {
  Int8: 'char',
  Uint8: 'uchar',
  Int16: 'short',
  Uint16: 'ushort',
  Int32: 'int',
  Uint32: 'uint',
  Float32: 'float',
  Float64: 'double',
};

const SCALARS = new Map(
  Object.entries(OLD_NAMES).flatMap(([name, old]) => {
    const scalar = { bytes: Number(/\d+/.exec(name)?.[0]) / 8, getter: `get${name}` } as Scalar;
    return [name.toLowerCase(), old].map((each) => [each, scalar] as const);
  }),
);

const LONGEST_HEADER = 2 ** 20;
const CUT_SHORT = 'the file ends here. It is cut short; export it again.';

function scalarOf(name: string | undefined): Scalar {
  const scalar = SCALARS.get(name?.toLowerCase() ?? '');
  if (!scalar)
    throw new InputError(`${show(name)} is no type of PLY. Use one of: ${Object.values(OLD_NAMES).join(', ')}.`);
  return scalar;
}

function parseHeader(bytes: Uint8Array): Header & { format: string } {
  const header = { elements: [] as Element[], comments: [] as string[], format: '' };
  forEachLine(bytes, ([first, ...words]) => {
    const keyword = first.toLowerCase();
    if (keyword === 'format') header.format = words.join(' ').toLowerCase().split(' ')[0];
    else if (keyword === 'comment') header.comments.push(words.join(' '));
    else if (keyword === 'element') {
      const count = toNumber(words[1]);
      if (!Number.isInteger(count) || count < 0)
        throw new InputError(`${count} is no count of elements. Export the file again.`);
      header.elements.push({ name: plainName(words[0].toLowerCase()), count, properties: [] });
    } else if (keyword === 'property') {
      const list = words[0]?.toLowerCase() === 'list';
      const [type, name = ''] = words.slice(list ? 2 : 0);
      header.elements.at(-1)?.properties.push({
        name: name.toLowerCase(),
        type: scalarOf(type),
        lengthType: list ? scalarOf(words[1]) : undefined,
      });
    }
  });
  return header;
}

function countRows(text: string): number {
  let rows = 0;
  for (const row = /\S[^\r\n]*/g; row.test(text);) rows++;
  return rows;
}

/** Values may be spread over lines in any way. But where there is one row to each record, each is held to its row. */
function textBody(body: Uint8Array, records: number): Body {
  const text = decodeText(body);
  const byRows = countRows(text) === records;
  const words = /\S+/g;
  const lineEnds = /[\r\n]|$/g;
  let rowEnd: number | undefined;
  return {
    next() {
      const word = words.exec(text);
      if (!word) throw new InputError(CUT_SHORT);
      if (byRows && rowEnd === undefined) {
        lineEnds.lastIndex = word.index;
        rowEnd = lineEnds.exec(text)?.index;
      }
      if (word.index > (rowEnd ?? Infinity))
        throw new InputError('its row has fewer values than the header lists. Export the file again.');
      return toNumberOrNan(word[0]);
    },
    endRecord() {
      if (rowEnd === undefined) return false;
      const isLong = words.lastIndex < rowEnd && text.slice(words.lastIndex, rowEnd).trim() !== '';
      words.lastIndex = rowEnd;
      rowEnd = undefined;
      return isLong;
    },
    hasMore: () => /\d/.test(text.slice(words.lastIndex)),
  };
}

function binaryBody(body: Uint8Array, littleEndian: boolean): Body {
  const view = new DataView(body.buffer, body.byteOffset, body.byteLength);
  let end = 0;
  return {
    next({ bytes, getter }) {
      if ((end += bytes) > body.length) throw new InputError(CUT_SHORT);
      return view[getter](end - bytes, littleEndian);
    },
    endRecord: () => false,
    hasMore: () => body.subarray(end).some((byte) => ![0, 0x0a, 0x0d, 0x20].includes(byte)),
  };
}

export function openPly(given: Uint8Array): Ply {
  const bytes = given[0] >= 0xfe ? encodeText(decodeText(given)) : given;
  const start = new TextDecoder('latin1').decode(bytes.subarray(0, LONGEST_HEADER));
  if (!/^\s*ply\s/i.test(decodeText(bytes.subarray(0, 64))))
    throw new InputError('it does not start with "ply". Check that the file is one.');
  // A lone CR ends the header only where all its lines end so, since binary data may start with LF.
  const end = (/^ply\r[^\n]/.test(start) ? /^end_header[ \t]*\r/im : /^[ \t]*end_header[ \t]*\r?\n/im).exec(start);
  if (!end) throw new InputError('its header has no "end_header". The file is cut short; export it again.');
  const { format, ...header } = parseHeader(bytes.subarray(0, end.index));
  const body = bytes.subarray(end.index + end[0].length);
  if (!['ascii', 'binary_little_endian', 'binary_big_endian'].includes(format)) {
    throw new InputError(`its format is ${show(format)}. Use ascii, binary_little_endian or binary_big_endian.`);
  }
  for (const { name, count } of header.elements) {
    if (count > body.length)
      throw new InputError(
        `its header states ${count} of "${name}", but only ${body.length} bytes follow. It is cut short; export it again.`,
      );
    if (name === 'face') requireTriangles(count);
    if (name === 'vertex') requireCount(count, 'vertices', meshLimits.vertices);
  }
  const records = header.elements.reduce((sum, { count }) => sum + count, 0);
  return {
    ...header,
    ...(format === 'ascii' ? textBody(body, records) : binaryBody(body, format === 'binary_little_endian')),
  };
}

/** Lone triangles make the longest strips: three corners and a mark each. */
const MOST_STRIP_ENTRIES = 4 * meshLimits.triangles;

/**
 * Calls `visit` with each record of an element, as one list of numbers a property, and with whether its row held more
 * than that. A complaint gets the record's place.
 */
export function forEachRecord(
  { next, endRecord }: Ply,
  { name, count, properties }: Element,
  visit: (record: number[][], isLong: boolean) => void,
): void {
  let index = 0;
  try {
    for (; index < count; index++) {
      const record = properties.map(({ name: property, type, lengthType }) => {
        const values: number[] = [];
        const length = lengthType ? next(lengthType) : 1;
        if (name === 'face') requireCorners(property === 'texcoord' ? length / 2 : length);
        else if (lengthType) requireCount(length, 'values in one list', MOST_STRIP_ENTRIES);
        for (let left = length; left > 0; left--) values.push(next(type));
        return values;
      });
      visit(record, endRecord());
    }
  } catch (error) {
    throw blame(`${name} ${index + 1} of ${count}`, error);
  }
}
