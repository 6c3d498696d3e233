import type { VNode } from 'preact';
import * as z from 'zod';
import { hintsOf, unwrap } from '../../../recipe/hints.js';
import { Button, Buttons } from '../widgets/buttons.js';
import { Section } from '../widgets/section.js';
import { partsOf, type Bound } from './cell.js';
import { Controls } from './controls.js';
import { useEntryKeys } from './entry-keys.js';
import { boundKey, hintOf, type Owner, type Values } from './owner.js';
import { Table } from './table.js';

/** An object with more keys than fit a line has a section of its own. */
const MOST_COLUMNS = 2;

function singular(label: string): string {
  return label.replace(/s$/, '');
}

function entriesOf(list: Bound): Bound[] {
  const { element } = unwrap(list.schema) as z.ZodArray;
  const values = list.value as unknown[];
  return values.map((value, index) => ({
    ...list,
    schema: element,
    label: singular(list.label),
    hint: (unwrap(element) instanceof z.ZodTuple && hintOf(element)) || list.hint,
    value,
    onChange: (next, final) => list.onChange(values.with(index, next), final),
  }));
}

function cellsOf(entry: Bound): Bound[] {
  const schema = unwrap(entry.schema);
  if (schema instanceof z.ZodTuple) return partsOf({ ...entry, value: entry.value as unknown[] }, schema);
  if (!(schema instanceof z.ZodObject)) return [entry];
  const owner: Owner = { ...entry, shape: schema.shape, value: entry.value as Values };
  return Object.keys(owner.shape).map((name) => boundKey(owner, name));
}

interface SectionsProps {
  noun: string;
  entries: Bound[];
  onRemove: (index: number) => void;
}

function Sections({ noun, entries, onRemove }: SectionsProps): VNode {
  const keys = useEntryKeys(entries.map(({ value }) => value as Values));
  return (
    <div class="entries">
      {entries.map((entry, index) => {
        const value = entry.value as Values;
        const title = `${noun} ${index + 1}`;
        const remove = (
          <Button
            icon="remove"
            label={`Remove ${title}`}
            hint={`Removes this ${noun}.`}
            onClick={() => onRemove(index)}
          />
        );
        return (
          <Section key={keys[index]} title={title} hint={entry.hint} detail={value.muted ? 'muted' : ''} tools={remove}>
            <Controls {...entry} value={value} />
          </Section>
        );
      })}
    </div>
  );
}

/** A list, with any other that runs beside it, and the buttons that lengthen and shorten them. */
export function ListControl({ owner, name, list }: { owner: Owner; name: string; list: z.ZodArray }): VNode {
  const hints = hintsOf(owner.shape[name]);
  const names = hints.beside ? [name, hints.beside] : [name];
  const lists = names.map((each) => boundKey(owner, each));
  const [entries, ...others] = lists.map(entriesOf);
  const noun = hints.noun ?? singular(lists[0].label);
  const { minimum = 0 } = list._zod.bag as { minimum?: number };

  const change = (make: (values: unknown[], schema: z.core.$ZodType) => unknown[]): void => {
    const changed = lists.map(({ value, schema }, at) => [names[at], make(value as unknown[], schema)] as const);
    owner.onChange({ ...owner.value, ...Object.fromEntries(changed) }, true);
  };
  const add = (): void =>
    change((values, schema) => hintsOf(schema).grow?.(values, owner.around) ?? [...values, values.at(-1) ?? {}]);
  const onRemove = (index: number): void => change((values) => values.toSpliced(index, 1));

  const element = unwrap(list.element);
  const wide = element instanceof z.ZodObject && Object.keys(element.shape).length > MOST_COLUMNS;
  return (
    <>
      {wide ? (
        <Sections {...{ noun, entries, onRemove }} />
      ) : (
        <Table
          {...{ noun, onRemove }}
          rows={entries.map((entry, row) => [entry, ...others.map((other) => other[row])].flatMap(cellsOf))}
          canRemove={entries.length > minimum}
        />
      )}
      <Buttons>
        <Button label={`Add ${noun}`} hint={`Adds one more ${noun}.`} onClick={add} />
      </Buttons>
    </>
  );
}
