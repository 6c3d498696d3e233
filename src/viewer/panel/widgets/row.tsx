import { createContext, type ComponentChildren, type VNode } from 'preact';
import { useContext, useId, useState } from 'preact/hooks';
import { messageOf } from '../../../errors.js';

/** What every control has: a name, and one line on what it does. */
export interface Described {
  label: string;
  hint: string;
}

/** Takes a new value, or throws to refuse it. `final` is false while a drag goes on. */
export type OnChange<Value> = (value: Value, final: boolean) => void;

interface Remark {
  readonly text: string;
  readonly refusal: boolean;
}

/** How a control speaks in the line under its row. */
interface Voice {
  /** Runs a change and says whether it was taken. If not, it shows why, and the value that `stays`. */
  attempt(change: () => void, stays?: string): boolean;
  tell(text: string): void;
}

const RowVoice = createContext<Voice | undefined>(undefined);

/** The panel shows one remark at a time. */
let removeRemark: (() => void) | undefined;

export function dismissRemark(): void {
  removeRemark?.();
  removeRemark = undefined;
}

export function useVoice(): Voice {
  const voice = useContext(RowVoice);
  if (!voice) throw new Error('A control belongs inside a Row, a table or Buttons.');
  return voice;
}

/** Gives the controls inside it a line under them, where they explain what they did not take. */
export function Remarks({ children }: { children: ComponentChildren }): VNode {
  const [remark, setRemark] = useState<Remark>();
  const show = (text: string, refusal: boolean): void => {
    dismissRemark();
    setRemark({ text, refusal });
    removeRemark = () => setRemark(undefined);
  };
  const voice: Voice = {
    tell: (text) => show(text, false),
    attempt(change, stays) {
      try {
        change();
        dismissRemark();
        return true;
      } catch (error) {
        show(stays ? `${messageOf(error)} It stays at ${stays}.` : messageOf(error), true);
        return false;
      }
    },
  };
  return (
    <RowVoice.Provider value={voice}>
      {children}
      {remark && (
        <p class="remark" role={remark.refusal ? 'alert' : 'status'}>
          {remark.text}
        </p>
      )}
    </RowVoice.Provider>
  );
}

/** A label beside its controls. `children` is given the id of the control that the label leads to. */
export function Row({ label, hint, children }: Described & { children: (id: string) => ComponentChildren }): VNode {
  const id = useId();
  return (
    <Remarks>
      <div class="row" data-label={label} title={hint}>
        <label for={id}>{label}</label>
        <div class="controls">{children(id)}</div>
      </div>
    </Remarks>
  );
}
