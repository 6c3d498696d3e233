import type * as z from 'zod';
import { hintsOf, type Surroundings } from '../../../recipe/hints.js';
import type { OnChange } from '../widgets/row.js';
import type { Bound } from './cell.js';

/** An object of a recipe. */
export type Values = Readonly<Record<string, unknown>>;

/** An object, with the schemas of its keys. */
export interface Owner {
  readonly shape: z.core.$ZodShape;
  readonly value: Values;
  readonly onChange: OnChange<unknown>;
  readonly around: Surroundings;
}

/** `sunAzimuth` is "sun azimuth". */
function labelOf(key: string): string {
  return key.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}

export function hintOf(schema: z.core.$ZodType): string {
  return hintsOf(schema).line ?? '';
}

/** One key of an object. While it is absent, its value is the neutral one. */
export function boundKey({ shape, value, onChange, around }: Owner, name: string): Bound {
  const schema = shape[name];
  return {
    schema,
    around,
    label: labelOf(name),
    hint: hintOf(schema),
    value: value[name] ?? hintsOf(schema).neutral,
    onChange(next, final) {
      const entries = Object.entries({ ...value, [name]: next });
      onChange(Object.fromEntries(entries.filter(([, each]) => each !== undefined)), final);
    },
  };
}
