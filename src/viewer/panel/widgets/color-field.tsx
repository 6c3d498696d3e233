import type { VNode } from 'preact';
import { useGesture } from './gesture.js';
import type { Described, OnChange } from './row.js';
import { TextField } from './text-field.js';

interface ColorProps extends Described {
  id?: string;
  /** As #rrggbb. */
  value: string;
  onChange: OnChange<string>;
}

export function ColorField({ id, label, hint, value, onChange }: ColorProps): VNode {
  const gesture = useGesture(value, onChange);
  return (
    <span class="color">
      <input
        type="color"
        aria-label={`${label} picker`}
        title={hint}
        value={value}
        onInput={({ currentTarget }) => gesture.move(currentTarget.value)}
        onChange={gesture.finish}
        onBlur={gesture.finish}
      />
      <TextField {...{ id, label, hint, value }} onCommit={(text) => onChange(text.trim(), true)} />
    </span>
  );
}
