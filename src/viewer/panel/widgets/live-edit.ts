import { useRef } from 'preact/hooks';
import { useVoice, type OnChange } from './row.js';

/** A run of changes that is one step to undo, such as a drag. */
interface LiveEdit<Value> {
  move(value: Value): void;
  /** Settles on the last value that was taken. It does nothing while no edit is under way. */
  finish: () => void;
}

export function useLiveEdit<Value>(value: Value, onChange: OnChange<Value>): LiveEdit<Value> {
  const voice = useVoice();
  const run = useRef<{ taken: Value; asked: Value } | undefined>(undefined);
  return {
    move(asked) {
      const taken = run.current ? run.current.taken : value;
      const accepted = voice.attempt(() => onChange(asked, false), String(taken));
      run.current = { taken: accepted ? asked : taken, asked };
    },
    finish() {
      if (!run.current) return;
      const { taken, asked } = run.current;
      run.current = undefined;
      voice.attempt(() => {
        // A refusal is made once more, so that its reason stays up.
        try {
          onChange(asked, true);
        } catch (error) {
          onChange(taken, true);
          throw error;
        }
      }, String(taken));
    },
  };
}
