import { render, type VNode } from 'preact';
import { element } from '../page.js';
import { batched } from '../timing.js';
import { Guide } from './guide.js';
import { HandleButtons, isMarkFocused, LayerButtons } from './mark-buttons.js';
import { Outlines } from './outlines.js';
import type { Shaper } from './shaper.js';
import './shaping.css';
import { Strip } from './strip.js';

function Overlay({ shaper }: { shaper: Shaper }): VNode | null {
  const { lens } = shaper;
  if (!lens) return null;
  return (
    <>
      <Outlines {...{ shaper, lens }} />
      <div class="top">
        <Strip shaper={shaper} />
        <Guide shaper={shaper} />
      </div>
      <LayerButtons {...{ shaper, lens }} />
      <HandleButtons {...{ shaper, lens }} />
    </>
  );
}

/** Draws the tools, and the marks on the ground, over the picture. */
export function mountShaping(container: HTMLElement, shaper: Shaper): void {
  const draw = (): void => {
    const hadFocus = isMarkFocused();
    render(<Overlay shaper={shaper} />, container);
    if (!hadFocus || isMarkFocused()) return;
    // A key has selected, inserted or removed the mark that had the focus.
    const heirs = ['[data-active=true]', '[data-handle]'].map((which) => container.querySelector<HTMLElement>(which));
    (heirs.find(Boolean) ?? element('picture', HTMLElement)).focus();
  };
  // The marks are drawn before the browser shows the picture that has just been presented.
  shaper.watch(batched(draw));
  draw();
}
