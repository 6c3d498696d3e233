// The fields for single values, as a schema describes them.
import type { VNode } from 'preact';
import * as z from 'zod';
import { InputError } from '../../../errors.js';
import { hintsOf, unwrap, type Hints, type Surroundings } from '../../../recipe/hints.js';
import { show } from '../../../recipe/validate.js';
import { ColorField } from '../widgets/color-field.js';
import { NumberField, type NumberProps } from '../widgets/number-field.js';
import type { Described, OnChange } from '../widgets/row.js';
import { TextField } from '../widgets/text-field.js';

/** A value of a recipe, with the schema that it must fit. */
export interface Bound<Value = unknown> extends Described {
  schema: z.core.$ZodType;
  value: Value;
  /** `undefined` removes the key. */
  onChange: OnChange<unknown>;
  around: Surroundings;
}

/** A number's control, from its schema. `reach` serves where the number has no hint of its own, as in a pair. */
export function numberPropsOf(bound: Bound, number: z.ZodNumber, reach?: Hints['reach']): NumberProps {
  const { schema, value, onChange, around } = bound;
  const hints = { reach, ...hintsOf(schema) };
  const min = number.minValue ?? undefined;
  // What an empty field stands for, if the schema takes that and has no default for it.
  const empty = [undefined, null].filter((each) => {
    const { success, data } = z.safeParse(schema, each);
    return success && data === each;
  });
  return {
    label: bound.label,
    hint: bound.hint,
    value: typeof value === 'number' ? value : undefined,
    onChange,
    onClear: empty.length > 0 ? () => onChange(empty[0], true) : undefined,
    placeholder: empty.length > 0 ? (hints.absent ?? 'none') : undefined,
    allowed: number,
    whole: number.format === 'safeint',
    min,
    max: number.maxValue ?? undefined,
    proportional: min !== undefined && min > 0,
    slider: hints.slider,
    reach: hints.reach && ((from) => hints.reach?.(from, around) ?? 0),
  };
}

function readJson(label: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InputError(`${label} is ${show(text)}. Give it as JSON, as in a recipe file.`);
  }
}

/** A number, a colour or a text. A value of any other shape is edited as JSON. */
export function Cell(props: Bound & { id?: string; reach?: Hints['reach'] }): VNode {
  const { id, label, hint, value, onChange, reach } = props;
  const schema = unwrap(props.schema);
  if (schema instanceof z.ZodNumber) return <NumberField {...numberPropsOf(props, schema, reach)} id={id} />;
  const isText = schema instanceof z.ZodString;
  if (isText && schema.format === 'regex' && schema.safeParse('#a0b1c2').success && typeof value === 'string') {
    return <ColorField {...{ id, label, hint, value, onChange }} />;
  }
  return (
    <TextField
      {...{ id, label, hint }}
      value={typeof value === 'string' && isText ? value : (JSON.stringify(value) ?? '')}
      onCommit={(text) => onChange(text.trim() === '' ? undefined : isText ? text : readJson(label, text), true)}
    />
  );
}

/** The parts of a tuple, each bound to its place in it. */
export function partsOf(bound: Bound<readonly unknown[]>, tuple: z.ZodTuple): (Bound & { reach?: Hints['reach'] })[] {
  const { parts, reach } = hintsOf(bound.schema);
  return tuple.def.items.map((schema, index) => ({
    ...bound,
    schema,
    reach,
    label: parts?.[index] ?? String(index + 1),
    value: bound.value[index],
    onChange: (part, final) => bound.onChange(bound.value.with(index, part), final),
  }));
}
