import type { VNode } from 'preact';
import { useLiveEdit } from './live-edit.js';
import type { Described, OnChange } from './row.js';
import { TextField } from './text-field.js';

interface ColorProps extends Described {
  id?: string;
  /** As #rrggbb. */
  value: string;
  onChange: OnChange<string>;
}

export function ColorField({ id, label, hint, value, onChange }: ColorProps): VNode {
  const edit = useLiveEdit(value, onChange);
  return (
    <span class="color">
      <input
        type="color"
        aria-label={`${label} picker`}
        title={hint}
        value={value}
        onInput={({ currentTarget }) => edit.move(currentTarget.value)}
        onChange={edit.finish}
        onBlur={edit.finish}
      />
      <TextField {...{ id, label, hint, value }} onCommit={(text) => onChange(text.trim(), true)} />
    </span>
  );
}
