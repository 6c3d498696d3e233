import type { VNode } from 'preact';
import * as z from 'zod';
import { hintsOf, unwrap } from '../../../recipe/hints.js';
import { Button, Buttons } from '../widgets/buttons.js';
import { Group } from '../widgets/section.js';
import { Controls } from './controls.js';
import { useEntryKeys } from './entry-keys.js';
import { boundKey, type Owner, type Values } from './owner.js';

/** Of a key that takes one object or a list of them: the list's schema. */
export function listOptionOf(schema: z.core.$ZodType): z.ZodArray | undefined {
  const union = unwrap(schema);
  const options = union instanceof z.ZodUnion ? union.options : [];
  return options.find((each): each is z.ZodArray => each instanceof z.ZodArray && options.includes(each.element));
}

/** Each of the objects, and buttons that add and remove one. A single one is written without a list. */
export function OneOrMore({ owner, name, list }: { owner: Owner; name: string; list: z.ZodArray }): VNode {
  const { schema, label, value, onChange, around } = boundKey(owner, name);
  const entries = [value].flat() as Values[];
  const keys = useEntryKeys(entries);
  const { maximum = Infinity } = list._zod.bag as { maximum?: number };
  const set = (next: Values[], final = true): void => onChange(next.length > 1 ? next : next[0], final);
  const add = (): void => set([...entries, hintsOf(schema).start?.(owner.value, around) as Values]);
  return (
    <>
      {entries.map((entry, index) => (
        <Group key={keys[index]} label={entries.length > 1 ? `${label} ${index + 1}` : label}>
          <Controls
            schema={list.element}
            value={entry}
            around={{ ...around, entry: index }}
            onChange={(next, final) => set(entries.with(index, next), final)}
          />
          {entries.length > 1 && (
            <Buttons>
              <Button
                label={`Remove ${label} ${index + 1}`}
                hint={`Removes this ${label}, and keeps the others.`}
                onClick={() => set(entries.toSpliced(index, 1))}
              />
            </Buttons>
          )}
        </Group>
      ))}
      <Buttons>
        <Button
          label={`Add ${label}`}
          hint={`Adds one more ${label}, to at most ${maximum}.`}
          disabled={entries.length >= maximum}
          onClick={add}
        />
      </Buttons>
    </>
  );
}
