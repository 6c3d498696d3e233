import { blame, InputError } from '../../errors.js';
import { show } from '../../recipe/validate.js';
import { decodeText } from '../bytes.js';
import { meshLimits } from './limits.js';
import { keepBytes } from './names.js';

const [LF, CR] = [0x0a, 0x0d];

/** Returns a function from a line's number to its bytes. It must be asked in rising order. */
function lineFinder(bytes: Uint8Array): (number: number) => Uint8Array {
  let [current, start] = [1, 0];
  const lineEnd = (): number => {
    let end = start;
    while (end < bytes.length && bytes[end] !== LF && bytes[end] !== CR) end++;
    return end;
  };
  return (number) => {
    for (; current < number; current++) {
      const end = lineEnd();
      start = end + (bytes[end] === CR && bytes[end + 1] === LF ? 2 : 1);
    }
    return bytes.subarray(start, lineEnd());
  };
}

/**
 * A backslash joins a line to the next where it stands alone, or after a list of numbers. One that touches a name is part
 * of it: the end of a Windows folder, or the second byte of a letter in Shift-JIS, GBK or Big5.
 */
function continues(line: string): boolean {
  if (!line.endsWith('\\') || /^(#|comment\s)/.test(line)) return false;
  return /(^|\s)\\$/.test(line) || /^(v[tnp]?|[flp]|curv2?|surf|parm|trim|hole)\s[^#]*$/i.test(line);
}

/** Calls `visit` with the words of each line that has any. A complaint that it throws gets the line's number. */
export function forEachLine(bytes: Uint8Array, visit: (words: string[], line: string) => void): void {
  const text = decodeText(bytes);
  const isUtf16 = bytes[0] >= 0xfe;
  const bytesOfLine = !isUtf16 && text.includes('\uFFFD') ? lineFinder(bytes) : undefined;
  let [number, start, joined] = [1, 0, ''];
  try {
    for (const { 0: ending, index } of text.matchAll(/\r\n?|\n|$/g)) {
      if (joined.length + index - start > meshLimits.lineLength)
        throw new InputError(`it is over ${meshLimits.lineLength} characters long. Check that the file is a mesh.`);
      let own = text.slice(start, index);
      if (bytesOfLine && own.includes('\uFFFD') && !own.startsWith('#')) own = keepBytes(bytesOfLine(number));
      const line = (joined + own).trim();
      joined = ending && continues(line) ? `${line.slice(0, -1)} ` : '';
      if (line !== '' && joined === '') visit(line.split(/\s+/), line);
      start = index + ending.length;
      number++;
    }
  } catch (error) {
    throw blame(`line ${number}`, error);
  }
}

export function toNumber(word: string | undefined): number {
  const value = word ? Number(word) : NaN;
  if (Number.isFinite(value)) return value;
  if (word === undefined) throw new InputError('a number is missing. The file may be cut short; export it again.');
  const mend = /^[-+]?\d+,\d/.test(word)
    ? 'It has a decimal comma; export the file with decimal points.'
    : 'Mend it, or export the file again.';
  throw new InputError(`${show(word)} is not a finite number. ${mend}`);
}

/** How C libraries print what is not finite. Microsoft's older one writes 1.#QNAN, -1.#IND and 1.#INF. */
const NOT_FINITE = /^[-+]?(nan|inf|1\.#)/i;

/** For a value that matters only if a face uses it. Scanners write "nan" for a point that they missed. */
export function toNumberOrNan(word: string | undefined): number {
  const value = word ? Number(word) : NaN;
  return Number.isFinite(value) ? value : NOT_FINITE.test(word ?? '') ? NaN : toNumber(word);
}

/** `count` numbers, from the word at `start`. */
export function toNumbers(words: readonly string[], start: number, count: number, parse = toNumber): number[] {
  const numbers = new Array<number>(count);
  for (let index = 0; index < count; index++) numbers[index] = parse(words[start + index]);
  return numbers;
}

/** A statement's words, without a comment after them. */
export function withoutComment(words: string[], line: string): string[] {
  return line.includes(' #') || line.includes('\t#') ? line.split(/\s+#/)[0].split(/\s+/) : words;
}

/** A name without the quotes that some exporters put around it. */
export function unquoted(name: string): string {
  return /^"([^"]*)"$/.exec(name)?.[1] ?? name;
}
