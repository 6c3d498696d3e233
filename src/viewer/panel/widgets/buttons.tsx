import type { ComponentChildren, VNode } from 'preact';
import { Remarks, useVoice, type Described } from './row.js';

/** Outlines on a grid of 16 units. */
const ICONS = {
  up: 'M8 13V3M4 7l4-4 4 4',
  down: 'M8 3v10M4 9l4 4 4-4',
  remove: 'M4 4l8 8M12 4l-8 8',
  undo: 'M6 3 3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7',
  redo: 'M10 3l3 3-3 3M13 6H6.5a3.5 3.5 0 0 0 0 7H9',
};

interface ButtonProps extends Described {
  /** Throws to refuse. */
  onClick: () => void;
  /** A disabled button can still hold the focus, so that pressing Undo once too often does not lose it. */
  disabled?: boolean;
  /** Shown in place of the label. */
  icon?: keyof typeof ICONS;
}

export function Button({ label, hint, onClick, disabled, icon }: ButtonProps): VNode {
  const voice = useVoice();
  return (
    <button
      type="button"
      class={icon ? 'icon' : 'action'}
      title={hint}
      aria-label={icon && label}
      aria-disabled={disabled}
      onClick={() => disabled || voice.attempt(onClick)}
    >
      {icon ? (
        <svg viewBox="0 0 16 16" aria-hidden="true">
          <path d={ICONS[icon]} />
        </svg>
      ) : (
        label
      )}
    </button>
  );
}

/** Buttons side by side. */
export function Buttons({ children }: { children: ComponentChildren }): VNode {
  return (
    <Remarks>
      <div class="actions">{children}</div>
    </Remarks>
  );
}
