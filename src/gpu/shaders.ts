import { wgsl } from 'wgsl-preprocessor/wgsl-preprocessor.js';
import { noiseNames } from '../noise/registry.js';
import * as shared from './constants.js';

/** The conditions of a shader's `#if` lines, and the lists for its `{{name}}` lines. */
export type Flags = Readonly<Record<string, boolean | readonly string[]>>;

const ROOT = '../../shaders/';

const files = import.meta.glob<string>('../../shaders/**/*.wgsl', { query: '?raw', import: 'default', eager: true });

function numbered(folder: string): Record<string, number> {
  const names = Object.keys(files).flatMap((path) => new RegExp(`/${folder}/(\\w+)`).exec(path)?.[1] ?? []);
  return Object.fromEntries(names.map((name, index) => [name, index + 1]));
}

/** The number of each kind on the GPU, from 1. Shaders know it as SOURCE_name or OPERATOR_name. */
export const kindNumbers = { SOURCE: numbered('sources'), OPERATOR: numbered('operators') };

const CONSTANTS = [
  ...Object.entries(shared),
  ...noiseNames.map((name, index) => [`NOISE_${name}`, index] as const),
  ...Object.entries(kindNumbers).flatMap(([prefix, numbers]) =>
    Object.entries(numbers).map(([name, number]) => [`${prefix}_${name}`, number] as const),
  ),
];

function flagOf(flags: Flags, flag: string, shader: string): Flags[string] {
  if (!(flag in flags)) throw new Error(`${shader}.wgsl tests the flag ${flag}, which was not given.`);
  return flags[flag];
}

/**
 * A line that holds `{{flag}}` is written once for each name in that list. Then each `#include "name"` line is replaced
 * with that file, the first time that it is named.
 */
function expanded(name: string, flags: Flags, seen: Set<string>): string {
  if (seen.has(name)) return '';
  seen.add(name);
  const path = `${ROOT}${name}.wgsl`;
  if (!(path in files)) throw new Error(`There is no shader ${name}.wgsl.`);
  return files[path]
    .replace(/^.*\{\{(\w+)\}\}.*$/gm, (line, flag: string) =>
      [flagOf(flags, flag, name)]
        .flat()
        .map((each) => line.replaceAll(`{{${flag}}}`, String(each)))
        .join('\n'),
    )
    .replace(/^#include "(.+)"/gm, (_, included: string) => expanded(included, flags, seen));
}

/** The WGSL of shaders/`name`.wgsl, with its lists, includes, conditions and constants resolved. */
export function shaderCode(name: string, flags: Flags): string {
  // The preprocessor is a template tag: it takes the text cut at each condition, and the conditions' values. It would
  // obey a directive in a comment too.
  const pieces = expanded(name, flags, new Set())
    .replace(/\/\/.*/g, '')
    .split(/(?<=^#(?:if|elif) )(\w+)/m);
  const texts = pieces.filter((_, index) => index % 2 === 0);
  const conditions = pieces.filter((_, index) => index % 2 === 1);
  const code = wgsl(texts, ...conditions.map((flag) => flagOf(flags, flag, name) === true));
  const named = CONSTANTS.filter(([constant]) => new RegExp(`\\b${constant}\\b`).test(code));
  return named.map(([constant, value]) => `const ${constant} = ${value}u;\n`).join('') + code;
}
