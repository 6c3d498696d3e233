import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';
import { WgslReflect, type TypeInfo } from 'wgsl_reflect/wgsl_reflect.module.js';
import * as constants from '../src/gpu/constants.js';

const MODULE = 'virtual:shader-layouts';
const SHADERS = join(import.meta.dirname, '../shaders');

function holdsFloats(type: TypeInfo): boolean {
  const { format } = type as { format?: TypeInfo };
  return format ? holdsFloats(format) : /^f32$|f$/.test(type.name);
}

/** For each struct that a shader binds: its length, and each member's start, length and whether it is float. In words. */
function layoutsOf(code: string): object {
  const bound = code.match(/var<(?:uniform|storage).*/g)?.join() ?? '';
  const structs = [...code.matchAll(/^struct (\w+) \{[^}]*\}/gm)];
  const twice = structs.find(([, name], index) => structs.findIndex(([, other]) => other === name) < index);
  if (twice) throw new Error(`Two shaders declare a struct ${twice[1]}. Give each its own name.`);
  const isNamed = (name: string, text: string): boolean => new RegExp(`\\b${name}\\b`).test(text);
  // A bound struct may hold others.
  const inUse = bound + structs.flatMap(([text, name]) => (isNamed(name, bound) ? text : [])).join();
  const declarations = [
    ...Object.entries(constants).map(([name, value]) => `const ${name} = ${value};`),
    ...structs.filter(([, name]) => isNamed(name, inUse)).map(([text]) => text),
  ];
  return Object.fromEntries(
    new WgslReflect(declarations.join('\n')).structs.map(({ name, size, members }) => {
      const entries = members.map(({ name, offset, size, type }) => [name, [offset / 4, size / 4, holdsFloats(type)]]);
      return [name, { length: size / 4, members: Object.fromEntries(entries) }];
    }),
  );
}

/** `import layouts from 'virtual:shader-layouts'` gives what src/gpu/records.ts packs structs by. */
export function shaderLayouts(): Plugin {
  return {
    name: 'shader-layouts',
    resolveId: (id) => (id === MODULE ? `\0${MODULE}` : undefined),
    load(id) {
      if (id !== `\0${MODULE}`) return;
      const names = readdirSync(SHADERS, { recursive: true, encoding: 'utf8' }).filter((name) =>
        name.endsWith('.wgsl'),
      );
      const paths = names.sort().map((name) => join(SHADERS, name));
      for (const path of paths) this.addWatchFile(path);
      const code = paths.map((path) => readFileSync(path, 'utf8').replace(/\/\/.*/g, '')).join('\n');
      return `export default ${JSON.stringify(layoutsOf(code))};`;
    },
  };
}
