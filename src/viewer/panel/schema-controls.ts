// Builds controls from a schema, so that a new key or layer kind appears in the panel by itself.
import type { FolderApi } from 'tweakpane';
import * as z from 'zod';
import { addButtons, addSwitch, listOptions, numberOptions, type Form, type NumberLimits } from './widgets.js';

/** A part of the draft recipe. */
export type Values = Record<string, unknown>;

/** Gives the first value of an optional key or of a new entry of a list, or a function that works it out. */
export type Starter = (key: string) => unknown;

function valueOf(start: unknown): unknown {
  return typeof start === 'function' ? (start as () => unknown)() : start;
}

function unwrap(schema: z.core.$ZodType): z.core.$ZodType {
  const wrapped = schema instanceof z.ZodOptional || schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault;
  return wrapped ? unwrap(schema.def.innerType) : schema;
}

function limitsOf(outer: z.core.$ZodType, schema: z.ZodNumber, value: number): NumberLimits {
  const slider = z.globalRegistry.get(outer)?.slider as [number, number] | undefined;
  const whole = schema.format === 'safeint';
  if (slider) return { min: Math.min(slider[0], value), max: Math.max(slider[1], value), whole };
  return { min: schema.minValue !== null && schema.minValue >= 0 ? schema.minValue : undefined, whole };
}

function labelOf(key: string): string {
  return key.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}

export function addPair(
  folder: FolderApi,
  form: Form,
  label: string,
  pair: number[],
  limits: NumberLimits[] = [],
): void {
  const options = {
    label,
    picker: 'popup',
    x: numberOptions(pair[0], limits[0]),
    y: numberOptions(pair[1], limits[1]),
  };
  const binding = folder.addBinding({ point: { x: pair[0], y: pair[1] } }, 'point', options);
  binding.element.classList.add('pair');
  binding.on('change', ({ value, last }) => {
    pair.splice(0, 2, value.x, value.y);
    form.tweak(last);
  });
}

function addList(
  folder: FolderApi,
  form: Form,
  key: string,
  list: Values[],
  entry: z.ZodObject,
  starter: Starter,
): void {
  const noun = labelOf(key).replace(/s$/, '');
  list.forEach((values, index) => {
    const own = form.folder(folder, `${noun} ${index + 1}`);
    addControls(own, form, entry, values, starter);
    addButtons(own, { [`Remove ${noun}`]: () => form.edit(() => list.splice(index, 1)) });
  });
  addButtons(folder, { [`Add ${noun}`]: () => form.edit(() => list.push(starter(noun) as Values)) });
}

/** Adds the control for one key, or for a key that may be absent, a checkbox and then its control. */
export function addControl(
  folder: FolderApi,
  form: Form,
  owner: z.ZodObject,
  values: Values,
  key: string,
  starter?: Starter,
): void {
  const outer = (owner.shape as z.core.$ZodShape)[key];
  const schema = unwrap(outer);
  const label = labelOf(key);
  const value = values[key] ?? z.globalRegistry.get(outer)?.neutral;
  if (schema instanceof z.ZodBoolean)
    return addSwitch(
      folder,
      form,
      label,
      value === true,
      (on) => (values[key] = on || (outer instanceof z.ZodOptional ? undefined : false)),
    );

  const first = outer instanceof z.ZodOptional ? starter?.(key) : undefined;
  if (first !== undefined) {
    const title = key === 'seed' ? 'own seed' : label;
    addSwitch(folder, form, title, value !== undefined, (on) => (values[key] = on ? valueOf(first) : undefined));
  }
  const bind = (options: object): void => {
    folder.addBinding({ value }, 'value', { label, ...options }).on('change', (event) => {
      values[key] = event.value;
      form.tweak(event.last);
    });
  };
  const inner: Starter = (name) => starter?.(`${key}.${name}`);
  if (value === undefined) return;
  if (schema instanceof z.ZodNumber) bind(numberOptions(value as number, limitsOf(outer, schema, value as number)));
  else if (schema instanceof z.ZodString) bind({});
  else if (schema instanceof z.ZodEnum) bind(listOptions(schema.options.map(String)));
  else if (schema instanceof z.ZodTuple) addPair(folder, form, label, value as number[]);
  else if (schema instanceof z.ZodObject)
    addControls(form.folder(folder, label, true), form, schema, value as Values, inner);
  else if (schema instanceof z.ZodArray && schema.element instanceof z.ZodObject) {
    addList(folder, form, key, value as Values[], schema.element, inner);
  }
}

export function addControls(
  folder: FolderApi,
  form: Form,
  schema: z.ZodObject,
  values: Values,
  starter?: Starter,
): void {
  for (const key of Object.keys(schema.shape)) addControl(folder, form, schema, values, key, starter);
}
