// Objects as JSON and as CSV, which hold the same numbers.
import type { Scattered } from '../../scatter/scatter.js';
import { encodeText } from '../bytes.js';

const ROWS_PER_CHUNK = 8192;

/** A position is rounded to under this share of its model's size. */
const FINENESS = 1e-4;

type Row = (x: number, y: number, z: number, rotation: number, scale: number) => string;

function roundedTo(value: number, steps: number): number {
  return Math.round(value * steps) / steps;
}

/** `between` goes before each row but the first. */
function* rowsOf(all: readonly Scattered[], rowFor: (name: string) => Row, between = ''): Iterable<Uint8Array> {
  let before = '';
  for (const { name, size, count, positions, rotations, scales } of all) {
    const row = rowFor(name);
    const steps = 10 ** Math.max(3, Math.ceil(-Math.log10(FINENESS * size)));
    for (let first = 0; first < count; first += ROWS_PER_CHUNK) {
      let text = '';
      for (let n = first; n < Math.min(count, first + ROWS_PER_CHUNK); n++, before = between) {
        const [x, y, z] = [0, 1, 2].map((axis) => roundedTo(positions[3 * n + axis], steps));
        text += before + row(x, y, z, roundedTo(rotations[n], 1e3), roundedTo(scales[n], 1e4));
      }
      yield encodeText(text);
    }
  }
}

export function* writeJsonList(all: readonly Scattered[]): Iterable<Uint8Array> {
  const rowFor = (name: string): Row => {
    const start = `\n  { "name": ${JSON.stringify(name)}`;
    return (x, y, z, rotation, scale) =>
      `${start}, "x": ${x}, "y": ${y}, "z": ${z}, "rotation": ${rotation}, "scale": ${scale} }`;
  };
  yield encodeText('[');
  yield* rowsOf(all, rowFor, ',');
  yield encodeText('\n]\n');
}

const FORMULA = /^\s*[=+\-@#'＝＋－＠]|^[\t\r\n]/;
const TRUTH = /^\s*(true|false)\s*$/i;
const MONTH =
  'jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?';
const NUMBER_OR_DATE = new RegExp(`^(?=.*\\d)([\\d\\s.,:/%()+\\-\\p{Sc}et]|[ap]m|${MONTH})+$`, 'iu');

/** A spreadsheet reads a formula, a number or a date even in quotes. An apostrophe in front keeps it text. */
function textCell(name: string): string {
  const text = [FORMULA, TRUTH, NUMBER_OR_DATE].some((form) => form.test(name)) ? `'${name}` : name;
  return /^[\p{L}_][\p{L}\d_-]*$/u.test(text) ? text : `"${text.replaceAll('"', '""')}"`;
}

export function* writeCsv(all: readonly Scattered[]): Iterable<Uint8Array> {
  yield encodeText('name,x,y,z,rotation,scale\n');
  yield* rowsOf(all, (name) => {
    const cell = textCell(name);
    return (x, y, z, rotation, scale) => `${cell},${x},${y},${z},${rotation},${scale}\n`;
  });
}
