// What a schema tells an editor beyond what is valid. The viewer's panel is made from the schemas and these hints alone.
import * as z from 'zod';

/** The land and the layer that a value belongs to. */
export interface Surroundings {
  readonly subject: 'grid' | 'flight' | 'mesh';
  /** The grid's extent. */
  readonly width: number;
  readonly center: readonly [number, number];
  /** The lowest and the highest ground, roughly. */
  heights(): readonly [number, number];
  /** Whether any wave or octave has a speed, or rivers run. */
  readonly moving: boolean;
  /** Whether any rule of the scatter is in effect. */
  readonly planted: boolean;
  /** Where it is in a list of masks. */
  readonly entry?: number;
  readonly layer?: {
    readonly index: number;
    readonly keys: Readonly<Record<string, unknown>>;
    /** Whether its seed makes any difference to it. */
    seeded(): boolean;
    /** Those in effect where none is written. */
    readonly seeds: { readonly layer: number; readonly warp: number; mask(entry?: number): number };
  };
}

/** A function of the object that holds the key. */
type Rule<Owner, Result> = (owner: Owner, around: Surroundings) => Result;

/** A button that restates an object in another form. */
export interface Conversion<Value> {
  readonly label: string;
  readonly hint: string;
  readonly applies: (value: Value) => boolean;
  readonly convert: Rule<Value, Value>;
}

export interface Hints<Value = unknown, Owner = unknown> {
  /** Whether the key has any effect. Without one, it has no control. */
  readonly applies?: Rule<Owner, boolean>;

  /** Of an optional key: the value that does the same as none. */
  readonly neutral?: Value;
  /** Of an optional number: what is in effect while it is absent, where that depends on other keys. */
  readonly fallback?: Rule<Owner, number | undefined>;
  /** Of a number that may be left out: a word for what that means. */
  readonly absent?: string;
  /** Of an optional key that a checkbox turns on: its first value. */
  readonly start?: Rule<Owner, unknown>;

  /** Of a number: the usual range. Any valid number may still be typed. */
  readonly slider?: readonly [number, number];
  /** Of a number or a pair: how far a long drag should move it from `value`. Default: the value's own size. */
  readonly reach?: (value: number, around: Surroundings) => number;

  /** Of a tuple: the names of its parts. */
  readonly parts?: readonly string[];
  /** Of a list: what one entry is called. Default: the key without its last "s". */
  readonly noun?: string;
  /** Of a list: the key of another that has one entry for each of its own. They are shown as one table. */
  readonly beside?: string;
  /** Of a list: itself with one more entry. Default: the last one is repeated. */
  readonly grow?: Rule<NonNullable<Value>, unknown[]>;

  /** Of an object. */
  readonly conversions?: readonly Conversion<NonNullable<Value>>[];
  /** Makes its conversions one choice, of which the one that does not apply is chosen, or else `otherwise`. */
  readonly form?: { readonly label: string; readonly otherwise: string };
}

const registry = new WeakMap<z.core.$ZodType, object>();

/** `line` says in plain words what the value does. It is also the description in the JSON Schema. */
export function hinted<Schema extends z.ZodType, Owner>(
  schema: Schema,
  line: string,
  hints: Hints<z.output<Schema>, Owner> = {},
): Schema {
  const described = schema.describe(line);
  registry.set(described, { ...registry.get(schema), ...hints });
  return described;
}

/** The schema inside an optional, nullable or defaulted one, if it is one. */
function innerOf(schema: z.core.$ZodType): z.core.$ZodType | undefined {
  const wraps =
    schema instanceof z.ZodOptional ||
    schema instanceof z.ZodNullable ||
    schema instanceof z.ZodDefault ||
    schema instanceof z.ZodPrefault;
  return wraps ? schema.def.innerType : undefined;
}

export function unwrap(schema: z.core.$ZodType): z.core.$ZodType {
  const inner = innerOf(schema);
  return inner ? unwrap(inner) : schema;
}

/** A schema's hints, over those of any that it wraps. */
export function hintsOf(schema: z.core.$ZodType): Hints & { line?: string } {
  const inner = innerOf(schema);
  const line = z.globalRegistry.get(schema)?.description;
  return { ...(inner && hintsOf(inner)), ...registry.get(schema), ...(line && { line }) };
}

/** From the lowest ground to the highest, or what would suit land of this width if it is flat. */
export function reliefOf(around: Surroundings): number {
  const [low, high] = around.heights();
  return high - low || around.width / 10;
}
