import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import * as z from 'zod';
import { validate } from '../../../recipe/validate.js';
import { useLiveEdit } from './live-edit.js';
import { sliderStep, snapped, stepperFrom, type Stepper, type Stepping } from './number-steps.js';
import { formatNumber, readNumber } from './number-text.js';
import { Row, type Described, type OnChange } from './row.js';
import { TextField } from './text-field.js';

export interface NumberProps extends Described, Stepping {
  id?: string;
  /** With none, the field is empty and shows `placeholder`. */
  value: number | undefined;
  onChange: OnChange<number>;
  /** What may be typed. Default: anything from `min` to `max`. */
  allowed?: z.ZodNumber;
  /** Allows an empty field. */
  onClear?: () => void;
  /** What is in effect while there is no value. */
  placeholder?: number | string;
  /** The value runs by itself. */
  live?: boolean;
}

const PIXELS_PER_STEP = 3;
const PIXELS_PER_WHOLE_STEP = 10;
const KEY_STEPS: Partial<Record<string, number>> = { ArrowUp: 1, ArrowDown: -1 };
const SHIFT_STEPS = 10;

function valueInEffect({ value, placeholder }: NumberProps): number {
  return value ?? (typeof placeholder === 'number' ? placeholder : 0);
}

function requireAllowed(value: number, { label, allowed, whole, min = -Infinity, max = Infinity }: NumberProps): void {
  validate(allowed ?? (whole ? z.int() : z.number()).min(min).max(max), value, label);
}

/** A number to type, to step with the arrow keys, or to drag by its left edge. */
export function NumberField(props: NumberProps): VNode {
  const { id, label, hint, value, onChange, onClear, placeholder, live, whole } = props;
  const edit = useLiveEdit(valueInEffect(props), onChange);
  const drag = useRef<{ x: number; steps: number; stepper: Stepper } | undefined>(undefined);
  // The size of a step holds from one key to the next, or it would shrink on the way to 0.
  const keyed = useRef<{ value: number; steps: number; stepper: Stepper } | undefined>(undefined);

  const commit = (text: string): string | void => {
    if (onClear && text.trim() === '') return onClear();
    const typed = readNumber(label, text);
    requireAllowed(typed, props);
    onChange(typed, true);
    if (text.includes(',')) return `Read as ${typed}.`;
  };

  const step = ({ key, shiftKey }: KeyboardEvent): boolean => {
    const direction = KEY_STEPS[key];
    if (!direction) return false;
    const now = valueInEffect(props);
    const last = keyed.current?.value === now ? keyed.current : { steps: 0, stepper: stepperFrom(now, props) };
    const steps = last.steps + direction * (shiftKey ? SHIFT_STEPS : 1);
    const next = last.stepper(steps);
    keyed.current = next === now ? undefined : { stepper: last.stepper, steps, value: next };
    edit.move(next);
    return true;
  };

  const slide = ({ clientX }: PointerEvent): void => {
    if (!drag.current) return;
    const steps = Math.round((clientX - drag.current.x) / (whole ? PIXELS_PER_WHOLE_STEP : PIXELS_PER_STEP));
    if (steps !== drag.current.steps) edit.move(drag.current.stepper(steps));
    drag.current.steps = steps;
  };

  return (
    <span class="number">
      <TextField
        {...{ id, label, hint, live }}
        value={value === undefined ? '' : formatNumber(value)}
        placeholder={placeholder?.toString()}
        onCommit={commit}
        onKey={step}
        onKeyUp={edit.finish}
        onLeave={edit.finish}
      />
      <span
        class="grip"
        onPointerDown={({ currentTarget, pointerId, clientX }) => {
          currentTarget.setPointerCapture(pointerId);
          drag.current = { x: clientX, steps: 0, stepper: stepperFrom(valueInEffect(props), props) };
        }}
        onPointerMove={slide}
        onLostPointerCapture={() => {
          drag.current = undefined;
          edit.finish();
        }}
      />
    </span>
  );
}

/** Tab passes it by, since the field beside it takes the arrow keys too. */
function Slider(props: NumberProps & { slider: readonly [number, number] }): VNode {
  const { label, hint, value, onChange, slider, whole } = props;
  const edit = useLiveEdit(valueInEffect(props), onChange);
  const [low, high] = slider;
  const step = whole ? 1 : sliderStep(slider);
  const share = Math.min(1, Math.max(0, (valueInEffect(props) - low) / (high - low)));
  const move = (to: number): void => edit.move(to === low || to === high ? to : snapped(to, step));
  return (
    <input
      type="range"
      class={value === undefined ? 'unset' : undefined}
      style={{ '--share': share }}
      tabIndex={-1}
      aria-label={`${label} slider`}
      title={hint}
      min={low}
      max={high}
      step={whole ? 1 : 'any'}
      value={String(valueInEffect(props))}
      onInput={({ currentTarget }) => move(currentTarget.valueAsNumber)}
      onChange={edit.finish}
      onPointerUp={edit.finish}
      onBlur={edit.finish}
    />
  );
}

export function NumberRow(props: NumberProps): VNode {
  const { slider } = props;
  return (
    <Row {...props}>
      {(id) => (
        <>
          {slider && <Slider {...props} slider={slider} />}
          <NumberField {...props} id={id} />
        </>
      )}
    </Row>
  );
}
