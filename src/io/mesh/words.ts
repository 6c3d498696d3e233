import { blame, InputError } from '../../errors.js';
import { show } from '../../recipe/validate.js';

/** Calls `visit` with the words of each line that has any. A complaint that it throws gets the line's number. */
export function forEachLine(text: string, visit: (words: string[], line: string) => void): void {
  let number = 1;
  try {
    // A backslash joins a line to the next.
    for (const [whole, content] of text.matchAll(/((?:[^\r\n\\]+|\\(?:\r\n?|\n)?)*)(?:\r\n?|\n|$)/g)) {
      const joined = content.includes('\\');
      const line = (joined ? content.replace(/\\(\r\n?|\n)/g, ' ') : content).trim();
      if (line !== '') visit(line.split(/\s+/), line);
      number += joined ? whole.split(/\r\n?|\n/).length - 1 : 1;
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

/** `count` numbers, from the word at `start`. */
export function toNumbers(words: readonly string[], start: number, count: number): number[] {
  const numbers = new Array<number>(count);
  for (let index = 0; index < count; index++) numbers[index] = toNumber(words[start + index]);
  return numbers;
}
