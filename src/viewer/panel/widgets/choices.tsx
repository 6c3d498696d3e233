import type { VNode } from 'preact';
import { Row, useVoice, type Described } from './row.js';

interface CheckProps extends Described {
  value: boolean;
  onChange: (on: boolean) => void;
}

function Checkbox({ id, hint, value, onChange }: CheckProps & { id: string }): VNode {
  const voice = useVoice();
  return (
    <input
      id={id}
      type="checkbox"
      title={hint}
      checked={value}
      onChange={({ currentTarget }) => {
        if (!voice.attempt(() => onChange(currentTarget.checked))) currentTarget.checked = value;
      }}
    />
  );
}

export function CheckRow(props: CheckProps): VNode {
  return <Row {...props}>{(id) => <Checkbox {...props} id={id} />}</Row>;
}

interface SelectProps<Value extends string> extends Described {
  value: Value;
  options: readonly (Value | { value: Value; text: string })[];
  onChange: (value: Value) => void;
}

function Select<Value extends string>(props: SelectProps<Value> & { id: string }): VNode {
  const { id, hint, value, onChange } = props;
  const voice = useVoice();
  const options = props.options.map((each) => (typeof each === 'string' ? { value: each, text: each } : each));
  return (
    <select
      id={id}
      title={hint}
      value={value}
      onChange={({ currentTarget }) => {
        if (!voice.attempt(() => onChange(currentTarget.value as Value))) currentTarget.value = value;
      }}
    >
      {options.map((option) => (
        <option key={option.value} value={option.value}>
          {option.text}
        </option>
      ))}
    </select>
  );
}

export function SelectRow<Value extends string>(props: SelectProps<Value>): VNode {
  return <Row {...props}>{(id) => <Select {...props} id={id} />}</Row>;
}
