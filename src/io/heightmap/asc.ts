// ESRI's ASCII grid: some lines of a key and a value, and then the heights, north first.
import { blaming, InputError } from '../../errors.js';
import { show, suggest } from '../../recipe/validate.js';
import { decodeText } from '../bytes.js';
import { keysOfWkt } from './geo-keys.js';
import type { Context, Decoded, GeoKeys, Place } from './heightmap.js';
import { damaged, requireHeightmapSize, requireSides } from './limits.js';
import { locate, voidUsualMarks } from './locate.js';
import { voidWhere } from './numbers.js';

const KEYS = 'ncols nrows xllcorner yllcorner xllcenter yllcenter cellsize dx dy nodata_value'.split(' ');

type Header = Record<string, number | undefined>;

/** The words of a text, one at a time. */
class Words {
  private readonly pattern = /\S+/g;
  private match: RegExpExecArray | null;
  /** ArcGIS writes decimal commas in many countries. Where every comma has three digits after it, they may be thousands. */
  private readonly hasDecimalCommas: boolean;

  constructor(private readonly text: string) {
    this.match = this.pattern.exec(text);
    this.hasDecimalCommas = /\d,(?!\d{3}\b)\d/.test(text);
  }

  get current(): string | undefined {
    return this.match?.[0];
  }

  skip(): void {
    this.match = this.pattern.exec(this.text);
  }

  refuse(reason: string): never {
    const line = this.text.slice(0, this.match?.index).split(/\r\n?|\n/).length;
    throw new InputError(`line ${line}: ${reason}`);
  }

  number(): number {
    const word = this.current;
    if (word === undefined) throw damaged('it ends within its header');
    let value = Number(word);
    if (Number.isNaN(value) && this.hasDecimalCommas) value = Number(word.replace(',', '.'));
    if (Number.isNaN(value) && !/^[-+]?(nan|inf)$/i.test(word))
      this.refuse(`${show(word)} is not a number. Write numbers as 1234.5, with spaces between them.`);
    this.skip();
    return value;
  }
}

function readHeader(words: Words): Header {
  const header: Header = {};
  while (words.current && /^(?!nan$|inf$)[^-+.\d]/i.test(words.current)) {
    const key = words.current.toLowerCase();
    if (!KEYS.includes(key))
      words.refuse(`${show(words.current)} is no key of an ESRI ASCII grid. ${suggest(key, KEYS)}`);
    if (key in header) words.refuse(`${key} is given twice. Keep one.`);
    words.skip();
    header[key] = words.number();
  }
  return header;
}

function required(header: Header, key: string): number {
  const value = header[key];
  if (value !== undefined) return value;
  throw new InputError(
    `its header has no ${key}. An ESRI ASCII grid starts with ncols, nrows, xllcorner, yllcorner and cellsize.`,
  );
}

function keysOfPrj({ prj, notes }: Context): GeoKeys {
  if (!prj) return {};
  blaming('its .prj', () => requireHeightmapSize(prj.length, '.prj'));
  const wkt = decodeText(prj)
    .split(/[\r\n]/)
    .map((line) => line.trim())
    .join('');
  if (/^\w+\[.*\]$/s.test(wkt)) return keysOfWkt(wkt);
  notes.push('Its .prj file is not well-known text, and was not used.');
  return {};
}

function placeOf(header: Header, rows: number, geoKeys: GeoKeys): Place {
  const [width, height] = ['dx', 'dy'].map((key) => header[key] ?? required(header, 'cellsize'));
  if (!(width > 0 && height > 0)) throw new InputError(`its cells are ${width} by ${height}. Give a cellsize above 0.`);
  const west = header.xllcenter ?? required(header, 'xllcorner') + width / 2;
  const south = header.yllcenter ?? required(header, 'yllcorner') + height / 2;
  return { first: [west, south + (rows - 1) * height], across: [width, 0], down: [0, -height], geoKeys };
}

export function readAsc(bytes: Uint8Array, context: Context): Decoded {
  const words = new Words(decodeText(bytes));
  const header = readHeader(words);
  const [columns, rows] = [required(header, 'ncols'), required(header, 'nrows')];
  requireSides(columns, rows);
  const place = placeOf(header, rows, keysOfPrj(context));
  const samples = new Float32Array(columns * rows);
  for (let at = 0; at < samples.length; at++) {
    if (words.current === undefined)
      throw damaged(`it holds ${at} heights, and ${columns}×${rows} need ${samples.length}`);
    samples[at] = words.number();
  }
  if (words.current !== undefined)
    words.refuse(`${show(words.current)} follows the last of its ${columns}×${rows} heights. Mend ncols and nrows.`);
  if (header.nodata_value === undefined) voidUsualMarks(samples, context.notes);
  else voidWhere(samples, header.nodata_value);
  return locate({ columns, rows, samples }, place, context.notes);
}
