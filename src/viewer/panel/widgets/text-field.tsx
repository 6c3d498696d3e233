import type { InputHTMLAttributes, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { isUndoOrRedo } from '../../shortcuts.js';
import { dismissRemark, useVoice, type Described } from './row.js';

interface TextFieldProps extends Described, Pick<InputHTMLAttributes, 'id' | 'placeholder' | 'onKeyUp'> {
  value: string;
  /** Throws to refuse the text. It may return a remark on how the text was read. */
  onCommit: (text: string) => string | void;
  /** The value runs by itself, so the text holds still while the field has the focus. */
  live?: boolean;
  /** Says whether it used the key, in which case any typed text is dropped. */
  onKey?: (event: KeyboardEvent) => boolean;
  onLeave?: () => void;
}

/** Typed text counts on Enter, or on leaving the field. Until then, Escape or Ctrl+Z takes it back. */
export function TextField({ label, hint, value, onCommit, live, onKey, onLeave, ...rest }: TextFieldProps): VNode {
  const voice = useVoice();
  const [typed, setTyped] = useState<string>();
  const [held, setHeld] = useState<string>();
  const [refused, setRefused] = useState(false);
  const shown = held ?? value;
  const reset = (): void => {
    setTyped(undefined);
    setHeld(undefined);
    setRefused(false);
  };

  const commit = (text: string): void => {
    // The text may be a rounded form of the value, so an unchanged one must not replace it.
    if (text === shown) return reset();
    let remark = '';
    if (!voice.attempt(() => (remark = onCommit(text) ?? ''), value)) return setRefused(true);
    reset();
    if (remark) voice.tell(remark);
  };

  const press = (event: KeyboardEvent): void => {
    const takesBack = event.key === 'Escape' || (typed !== undefined && isUndoOrRedo(event));
    if (takesBack) dismissRemark();
    if (!takesBack && !onKey?.(event)) return;
    event.preventDefault();
    reset();
  };

  return (
    <input
      {...rest}
      type="text"
      autocomplete="off"
      spellcheck={false}
      aria-label={label}
      aria-invalid={refused && typed !== undefined}
      title={hint}
      value={typed ?? shown}
      onFocus={() => live && setHeld(value)}
      onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      onChange={({ currentTarget }) => commit(currentTarget.value)}
      onKeyDown={press}
      onBlur={() => {
        reset();
        onLeave?.();
      }}
    />
  );
}
