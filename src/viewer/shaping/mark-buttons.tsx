// The marks on the ground. They are buttons for the keyboard and for screen readers; input.ts has the pointer.
import type { VNode } from 'preact';
import type { Vec3 } from '../../vec3.js';
import { formatNumber } from '../panel/widgets/number-text.js';
import type { Handle } from './handles.js';
import type { Lens, Pixel } from './lens.js';
import { handleMarks, layerMarks, STALK } from './marks.js';
import { rove } from './roving.js';
import type { Shaper } from './shaper.js';

interface Props {
  shaper: Shaper;
  lens: Lens;
}

/** To the right, away, and up. */
const NUDGES: Partial<Record<string, Vec3>> = {
  ArrowLeft: [-1, 0, 0],
  ArrowRight: [1, 0, 0],
  ArrowUp: [0, 1, 0],
  ArrowDown: [0, -1, 0],
  PageUp: [0, 0, 1],
  PageDown: [0, 0, -1],
};
const [NUDGE_PIXELS, SHIFT_PIXELS] = [2, 20];

/** With more markers than this, a name shows only under the pointer or the focus. */
const MOST_NAMES = 12;

export function isMarkFocused(): boolean {
  return document.activeElement?.matches('#shaping .mark') ?? false;
}

function placed([x, y]: Pixel): { translate: string } {
  return { translate: `${x.toFixed(1)}px ${y.toFixed(1)}px` };
}

function captionOf({ label, role, value }: Handle): string {
  if (value === undefined || role === 'point') return label;
  return `${label} ${value === null ? 'follows the ground' : formatNumber(value)}`;
}

export function LayerButtons({ shaper, lens }: Props): VNode {
  const marks = layerMarks(shaper, lens);
  return (
    <div
      class={marks.length > MOST_NAMES ? 'markers' : 'markers named'}
      role="toolbar"
      aria-label="Layers on the ground"
      onKeyDown={rove}
    >
      {marks.map(({ pixel, index, name }, at) => (
        <button
          key={index}
          type="button"
          class="mark"
          style={placed(pixel)}
          tabIndex={at === 0 ? 0 : -1}
          data-lit={shaper.pointed === index}
          onClick={() => {
            shaper.selection.pick(index);
            shaper.dragger.activate(shaper.dragger.handles.at(0));
          }}
        >
          <span>{name}</span>
        </button>
      ))}
    </div>
  );
}

export function HandleButtons({ shaper, lens }: Props): VNode {
  const { dragger } = shaper;
  const press = (handle: Handle, event: KeyboardEvent): void => {
    const [direction, pixels] = [NUDGES[event.key], event.shiftKey ? SHIFT_PIXELS : NUDGE_PIXELS];
    if (direction) dragger.nudge(handle, [pixels * direction[0], pixels * direction[1], pixels * direction[2]]);
    else if (event.key === 'Delete' || event.key === 'Backspace') dragger.erase();
    else return;
    event.preventDefault();
  };

  return (
    <div class="handles" role="group" aria-label="Handles" style={{ '--stalk': `${STALK}px` }}>
      {handleMarks(shaper, lens).map(({ handle, pixel }) => (
        <button
          key={handle.label}
          type="button"
          class={`mark ${handle.role}`}
          style={placed(pixel)}
          data-handle={handle.label}
          data-active={handle.label === dragger.active}
          data-lit={handle.label === (dragger.dragging ? dragger.active : shaper.pointed)}
          onFocus={() => dragger.activate(handle)}
          onClick={() => handle.role === 'insert' && dragger.insert(handle)}
          onKeyDown={(event) => press(handle, event)}
          onKeyUp={() => dragger.dragging || dragger.release()}
        >
          <span>{captionOf(handle)}</span>
        </button>
      ))}
    </div>
  );
}
