// The line under the tools: what to do next, and buttons for what the keys do.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Layer } from '../../recipe/layers/registry.js';
import { element } from '../page.js';
import type { Handle } from './handles.js';
import { isMarkFocused } from './mark-buttons.js';
import { isOpenSea } from './open-sea.js';
import type { Shaper } from './shaper.js';
import { hasMask, nameOf } from './shapes.js';

const HANDLE_HINTS: Record<Handle['role'], string> = {
  move: 'Drag it over the ground.',
  radius: 'Drag it in or out.',
  height: 'Drag it up or down.',
  point: 'Drag it, or double-click to remove it.',
  insert: 'Drag it to add a point.',
};

const KEY_HINTS: Record<Handle['role'], string> = {
  move: 'The arrow keys move it, with Shift in long steps.',
  radius: 'Up widens it and Down narrows it.',
  height: 'Up raises it and Down lowers it.',
  point: 'The arrow keys move it, and Delete removes it.',
  insert: 'Enter adds a point here.',
};

function hintFor({ sketcher, dragger, layer, layers, selection, pointed }: Shaper): string | undefined {
  const { sketch } = sketcher;
  const { handles, activeHandle } = dragger;
  if (sketch?.places.length === 0) return sketch.tool.prompt;
  if (sketch)
    return sketcher.canFinish ? 'Click more points. Enter or a double click finishes.' : 'Click the next point.';
  if (!layer) {
    if (selection.showsMask) return 'Select a layer to see its mask.';
    return isOpenSea(layers) ? 'Choose hill, and click the sea to raise an island.' : undefined;
  }
  if (layer.muted) return 'This layer is muted.';
  if (dragger.dragging) return 'Escape puts it back.';
  if (activeHandle && isMarkFocused()) return KEY_HINTS[activeHandle.role];
  const under = handles.find(({ label }) => label === pointed);
  if (under) return HANDLE_HINTS[under.role];
  if (selection.showsMask && !hasMask(layer)) return 'It has no mask. Draw one with outline.';
  return handles.length > 0 ? 'Drag a handle to shape it.' : 'It lies everywhere. Give it a place with outline.';
}

function NameField({ shaper, layer }: { shaper: Shaper; layer: Layer }): VNode {
  const [typed, setTyped] = useState<string>();
  return (
    <input
      type="text"
      aria-label="Name of the selected layer"
      title="The layer's name."
      autocomplete="off"
      spellcheck={false}
      value={typed ?? layer.name ?? ''}
      placeholder={nameOf(layer)}
      onFocus={({ currentTarget }) => currentTarget.select()}
      onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      onBlur={() => {
        if (typed !== undefined) shaper.changeLayer({ ...layer, name: typed.trim() || undefined });
        setTyped(undefined);
      }}
      onKeyDown={(event) => {
        // Ctrl+Z takes back typed text here, and not the last change to the land.
        if (typed !== undefined) event.stopPropagation();
        if (event.key === 'Escape') setTyped(undefined);
        if (event.key === 'Enter') element('picture', HTMLElement).focus();
      }}
    />
  );
}

function actionsOf(shaper: Shaper): Record<string, (() => void) | false | undefined> {
  const { sketcher, dragger, layer } = shaper;
  const { sketch } = sketcher;
  if (sketch) {
    return {
      Back: sketch.places.length > 0 && (() => sketcher.dropLastPoint()),
      Finish: sketcher.canFinish && (() => sketcher.finish()),
      Cancel: () => shaper.cancel(),
    };
  }
  const { removed, grounded } = dragger.activeHandle ?? {};
  return {
    'Follow the ground': grounded && (() => shaper.changeLayer(grounded())),
    'Remove point': removed && (() => dragger.erase()),
    'Remove layer': layer && !removed && (() => shaper.removeLayer()),
  };
}

export function Guide({ shaper }: { shaper: Shaper }): VNode {
  const { sketcher, layer, refusal, selection } = shaper;
  const text = refusal ?? hintFor(shaper);
  return (
    <div class="guide" hidden={!text}>
      {layer && !sketcher.sketch && <NameField key={selection.index} {...{ shaper, layer }} />}
      <p role="status" class={refusal && 'refusal'}>
        {text}
      </p>
      {Object.entries(actionsOf(shaper)).map(
        ([label, action]) =>
          action && (
            <button
              key={label}
              type="button"
              onClick={() => {
                action();
                element('picture', HTMLElement).focus();
              }}
            >
              {label}
            </button>
          ),
      )}
    </div>
  );
}
