// JSON as people write it by hand, for recipes and sidecars.
import { parse, printParseErrorCode, visit, type ParseErrorCode } from 'jsonc-parser';
import { InputError } from '../errors.js';
import { limits } from '../recipe/limits.js';
import { show } from '../recipe/validate.js';
import { encodeText } from './bytes.js';

type Kind = 'recipe' | 'sidecar';

const LENIENT = { allowTrailingComma: true };

function explain(code: ParseErrorCode, text: string, offset: number, kind: Kind): string {
  const around = text.slice(Math.max(0, offset - 3), offset + 1);
  if (/\d,\d/.test(around)) return 'a number has a decimal comma. Write it with a point, as in 0.5.';
  if (text[offset] === '\0') return 'it is not text, or is UTF-16 with no byte-order mark. Save it as UTF-8.';
  if (offset >= text.length)
    return 'the file ends too early. Check that it is whole, and that every bracket is closed.';
  const problem = printParseErrorCode(code)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
  const found = show(text.slice(offset, offset + 20).split(/[\r\n]/)[0]);
  return `${problem} at ${found}. A ${kind} is JSON: keys and text in straight double quotes, commas between entries.`;
}

/** In [60,5, 30,5] some commas have a space and some have none, so it may be four numbers or two. */
function mayHaveDecimalCommas(text: string, offset: number): boolean {
  const list = /^\[ *-?\d+(,\d+)?(, +-?\d+(,\d+)?)+ *\]/.exec(text.slice(offset, offset + 1024));
  return list !== null && /\d,\d/.test(list[0]);
}

/** Refuses what is not JSON, what nests deeply enough to overflow the stack, and keys that would overwrite each other. */
function checkSyntax(text: string, kind: Kind): void {
  const refuse = (line: number, column: number, reason: string): never => {
    throw new InputError(`line ${line + 1}, column ${column + 1}: ${reason}`);
  };
  const open: Set<string>[] = [];
  const begin = (offset: number, _length: number, line: number, column: number): void => {
    if (mayHaveDecimalCommas(text, offset))
      refuse(
        line,
        column,
        'this list may have decimal commas. Write 0.5 with a point, and put a space after every comma.',
      );
    if (open.push(new Set()) > limits.recipeNesting)
      refuse(line, column, `brackets nest over ${limits.recipeNesting} deep. No ${kind} needs that.`);
  };
  const end = (): void => void open.pop();
  const onObjectProperty = (key: string, _offset: number, _length: number, line: number, column: number): void => {
    const keys = open[open.length - 1];
    if (keys.has(key)) refuse(line, column, `the key ${show(key)} is given twice. Keep one.`);
    if (key === '__proto__') refuse(line, column, `the key ${show(key)} is unknown. Remove it.`);
    keys.add(key);
  };
  const onError = (code: ParseErrorCode, offset: number, _length: number, line: number, column: number): void =>
    refuse(line, column, explain(code, text, offset, kind));
  visit(
    text,
    { onObjectBegin: begin, onArrayBegin: begin, onObjectEnd: end, onArrayEnd: end, onObjectProperty, onError },
    LENIENT,
  );
}

/** Takes comments and trailing commas. An error gives the line and the column. */
export function parseJson(text: string, kind: Kind): unknown {
  checkSyntax(text, kind);
  return parse(text, [], LENIENT);
}

/** Indented JSON, with lists of numbers kept on one line. */
export function writeJson(content: object): Uint8Array<ArrayBuffer> {
  const text = JSON.stringify(content, null, 2).replace(/\[\n[-+.,\de\s]+\]/g, (list) =>
    list.replace(/\s+/g, '').replaceAll(',', ', '),
  );
  return encodeText(`${text}\n`);
}
