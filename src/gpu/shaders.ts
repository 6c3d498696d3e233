import { wgsl } from 'wgsl-preprocessor/wgsl-preprocessor.js';
import { noiseNames } from '../noise/registry.js';

/** The conditions of a shader's `#if` lines. */
export type Flags = Readonly<Record<string, boolean>>;

const sources = import.meta.glob<string>('../../shaders/**/*.wgsl', { query: '?raw', import: 'default', eager: true });

/** A term's kind on the GPU is its index here. Shaders know each as the constant KIND_name. */
export const termKinds = ['wave', 'cone', ...noiseNames] as const;

const KIND_CONSTANTS = termKinds.map((name, index) => `const KIND_${name} = ${index}u;\n`).join('');

/** Replaces each `#include "name"` line with that file, the first time that it is named. */
function withIncludes(name: string, seen: Set<string>): string {
  if (seen.has(name)) return '';
  seen.add(name);
  const path = `../../shaders/${name}.wgsl`;
  if (!(path in sources)) throw new Error(`There is no shader ${name}.wgsl.`);
  return sources[path].replace(/^#include "(.+)"/gm, (_, included: string) => withIncludes(included, seen));
}

/** The WGSL of shaders/`name`.wgsl, with its includes and conditions resolved. */
export function shaderCode(name: string, flags: Flags): string {
  // The preprocessor is a template tag: it takes the text cut at each condition, and the conditions' values.
  const pieces = withIncludes(name, new Set()).split(/(?<=^#(?:if|elif) )(\w+)/m);
  const texts = pieces.filter((_, index) => index % 2 === 0);
  const conditions = pieces.filter((_, index) => index % 2 === 1);
  const unknown = conditions.find((flag) => !(flag in flags));
  if (unknown) throw new Error(`${name}.wgsl tests the flag ${unknown}, which was not given.`);
  return KIND_CONSTANTS + wgsl(texts, ...conditions.map((flag) => flags[flag]));
}
