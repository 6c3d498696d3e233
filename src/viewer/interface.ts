// All that the user works with beside the picture. The first picture does not wait for it.
import type { App } from './app.js';
import { Instruments } from './instruments/instruments.js';
import { startProbe } from './instruments/probe.js';
import { createOpener } from './opening.js';
import { element } from './page.js';
import { mountPanel } from './panel/panel.js';
import { mountPicking } from './picking/overlay.js';
import { mountShaping } from './shaping/overlay.js';

/** Returns the function that opens files. */
export function mountInterface(canvas: HTMLCanvasElement, app: App): (files: File[]) => void {
  mountPanel(element('panel', HTMLElement), app);
  mountShaping(element('shaping', HTMLElement), app.shaper);
  mountPicking(element('picking', HTMLElement), app.facePicker);
  new Instruments(app);
  startProbe(canvas, app);
  return createOpener(app.store);
}
