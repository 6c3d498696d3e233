import { blender } from './engines/blender.js';
import type { Engine, ImportSettings } from './engines/engine.js';
import { godot } from './engines/godot.js';
import { unity } from './engines/unity.js';
import { unreal } from './engines/unreal.js';

export type { Engine, ImportSettings };

export const engines = { unity, unreal, godot, blender };

export type EngineName = keyof typeof engines;

export const engineNames = Object.keys(engines) as EngineName[];

/** The side nearest to `side` that an engine takes. */
export function nearestSide({ sides }: Pick<Engine, 'sides'>, side: number): number {
  return sides?.reduce((best, each) => (Math.abs(each - side) < Math.abs(best - side) ? each : best)) ?? side;
}

/** One list for several files. A field that differs among them is given for each, as `Field of NAME`. */
export function mergeSettings(byFile: ReadonlyMap<string, ImportSettings>): ImportSettings {
  const files = [...byFile];
  return Object.fromEntries(
    Object.entries(files[0][1]).flatMap(([field, value]) =>
      files.every(([, settings]) => settings[field] === value)
        ? [[field, value]]
        : files.map(([name, settings]) => [`${field} of ${name}`, settings[field]]),
    ),
  );
}
