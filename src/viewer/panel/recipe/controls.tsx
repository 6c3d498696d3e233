// Makes controls from a schema and its hints, so that a new key or kind of layer appears in the panel by itself.
import type { VNode } from 'preact';
import * as z from 'zod';
import { hintsOf, unwrap, type Surroundings } from '../../../recipe/hints.js';
import { Button, Buttons } from '../widgets/buttons.js';
import { CheckRow, SelectRow } from '../widgets/choices.js';
import { NumberRow } from '../widgets/number-field.js';
import { Row, type OnChange } from '../widgets/row.js';
import { Group } from '../widgets/section.js';
import { Cell, numberPropsOf, partsOf, type Bound } from './cell.js';
import { useSteady } from './form.js';
import { ListControl } from './list.js';
import { listOptionOf, OneOrMore } from './one-or-more.js';
import { boundKey, hintOf, type Owner, type Values } from './owner.js';

/** They come before the others, wherever the schema has them. */
const FIRST_KEYS = ['name', 'muted'];

/** Stands in a list of choices for a key that is left out. */
const NONE = 'none';

/** Of a union, the option that the value is. */
function schemaFor(schema: z.core.$ZodType, value: unknown): z.core.$ZodType {
  const inner = unwrap(schema);
  const option = inner instanceof z.ZodUnion && inner.options.find((each) => z.safeParse(each, value).success);
  return option ? schemaFor(option, value) : inner;
}

function Conversions({ schema, value, onChange, around }: Omit<Bound<Values>, 'label' | 'hint'>): VNode | null {
  const offered = hintsOf(schema).conversions?.filter(({ applies }) => applies(value)) ?? [];
  if (offered.length === 0 || hintsOf(schema).form) return null;
  return (
    <Buttons>
      {offered.map(({ label, hint, convert }) => (
        <Button {...{ label, hint }} onClick={() => onChange(convert(value, around), true)} />
      ))}
    </Buttons>
  );
}

/** The same as one choice, for an object that is always in one of several forms. */
function FormChoice({ schema, value, onChange, around }: Omit<Bound<Values>, 'label' | 'hint'>): VNode | null {
  const { form, conversions = [] } = hintsOf(schema);
  if (!form) return null;
  const current = conversions.find(({ applies }) => !applies(value));
  const options = [...conversions.map(({ label }) => label), ...(current ? [] : [form.otherwise])];
  const choose = (choice: string): void =>
    onChange(conversions.find(({ label }) => label === choice)?.convert(value, around) ?? value, true);
  return (
    <SelectRow
      label={form.label}
      hint={current?.hint ?? hintOf(schema)}
      value={current?.label ?? form.otherwise}
      options={options}
      onChange={choose}
    />
  );
}

/** The control for a value that is there, or that its field can stand for while it is not. */
function ValueControl({ owner, name }: { owner: Owner; name: string }): VNode {
  const bound = boundKey(owner, name);
  const { label, hint, value, onChange, around } = bound;
  const schema = schemaFor(bound.schema, value);
  if (schema instanceof z.ZodBoolean) {
    const absent = bound.schema instanceof z.ZodOptional ? (hintsOf(bound.schema).neutral ?? false) : undefined;
    const turn = (on: boolean): void => onChange(on === absent ? undefined : on, true);
    return <CheckRow {...{ label, hint }} value={value === true} onChange={turn} />;
  }
  if (schema instanceof z.ZodEnum) {
    const optional = bound.schema instanceof z.ZodOptional && hintsOf(bound.schema).neutral === undefined;
    const options = [...(optional ? [NONE] : []), ...schema.options.map(String)];
    const choose = (choice: string): void => onChange(optional && choice === NONE ? undefined : choice, true);
    return (
      <SelectRow {...{ label, hint, options }} value={typeof value === 'string' ? value : NONE} onChange={choose} />
    );
  }
  if (schema instanceof z.ZodNumber) {
    const props = numberPropsOf(bound, schema);
    const fallback = hintsOf(bound.schema).fallback?.(owner.value, around);
    return <NumberRow {...props} placeholder={fallback ?? props.placeholder} />;
  }
  if (schema instanceof z.ZodTuple && Array.isArray(value)) {
    const parts = partsOf({ ...bound, value }, schema);
    return (
      <Row {...bound}>
        {(id) =>
          parts.map((part, at) => <Cell {...part} id={at === 0 ? id : undefined} label={`${label} ${part.label}`} />)
        }
      </Row>
    );
  }
  if (schema instanceof z.ZodArray && Array.isArray(value)) return <ListControl {...{ owner, name }} list={schema} />;
  if (schema instanceof z.ZodObject && value) return <Controls {...bound} value={value as Values} />;
  return <Row {...bound}>{(id) => <Cell {...bound} id={id} />}</Row>;
}

/** The controls of one key: none if it has no effect, and first a checkbox if it can be turned on. */
function KeyControl({ owner, name }: { owner: Owner; name: string }): VNode | null {
  const { schema, label, hint, value, onChange, around } = boundKey(owner, name);
  const { applies, start } = hintsOf(schema);
  if (!useSteady(() => applies?.(owner.value, around) ?? true)) return null;
  const control = <ValueControl {...{ owner, name }} />;
  if (!start) return schemaFor(schema, value) instanceof z.ZodObject ? <Group label={label}>{control}</Group> : control;
  const list = listOptionOf(schema);
  const turn = (on: boolean): void => onChange(on ? start(owner.value, around) : undefined, true);
  return (
    <>
      <CheckRow {...{ label, hint }} value={value !== undefined} onChange={turn} />
      {value !== undefined &&
        (list ? <OneOrMore {...{ owner, name, list }} /> : <Group label={label}>{control}</Group>)}
    </>
  );
}

interface ControlsProps<Value> {
  schema: z.core.$ZodType;
  value: Value;
  onChange: OnChange<Value>;
  around: Surroundings;
  /** Default: all of them. */
  keys?: readonly string[];
}

/** The controls of an object's keys. One that is muted shows nothing else, since nothing else has any effect. */
export function Controls<Value extends Values>({ keys, ...props }: ControlsProps<Value>): VNode {
  const { value, around } = props;
  const onChange = props.onChange as OnChange<unknown>;
  const { shape } = schemaFor(props.schema, value) as z.ZodObject<z.core.$ZodShape>;
  const owner: Owner = { shape, value, onChange, around };
  const inTables = Object.values(shape).map((schema) => hintsOf(schema).beside);
  const names = (keys ?? [...new Set([...FIRST_KEYS, ...Object.keys(shape)])]).filter(
    (name) =>
      name in shape &&
      !(shape[name] instanceof z.ZodLiteral) &&
      !inTables.includes(name) &&
      (!value.muted || FIRST_KEYS.includes(name)),
  );
  return (
    <>
      <FormChoice {...props} onChange={onChange} />
      {names.map((name) => (
        <KeyControl key={name} {...{ owner, name }} />
      ))}
      {!value.muted && <Conversions {...props} onChange={onChange} />}
    </>
  );
}
