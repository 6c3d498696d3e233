import { AddressBar } from './address-bar.js';
import { App } from './app.js';
import { runDisplay } from './display.js';
import { watchFiles } from './files.js';
import { watchKeys, watchPointers } from './gestures.js';
import { Instruments } from './instruments/instruments.js';
import { startProbe } from './instruments/probe.js';
import { startLayout } from './layout.js';
import { watchPilot } from './lost-pilot.js';
import { MapFinder } from './maps/finder.js';
import { keepMapsStored } from './maps/keeping.js';
import { dismiss } from './messages.js';
import { createOpener } from './opening.js';
import { element } from './page.js';
import { mountPanel } from './panel/panel.js';
import { mountPicking } from './picking/overlay.js';
import { mountShaping } from './shaping/overlay.js';
import { watchShaping } from './shaping/input.js';
import { watchShortcuts } from './shortcuts.js';
import { TERRAIN } from './state.js';
import { Store } from './store.js';
import { keepSubdivided } from './subdivision.js';

startLayout();
const autoplay = !matchMedia('(prefers-reduced-motion)').matches;
const store = new Store({ playing: autoplay });
new AddressBar(store, autoplay);

// These tell of the terrain as it was. A target edge that the adapter fills in is no answer to them.
store.watch(TERRAIN, (state, before) => {
  if (state.adapter === before.adapter) for (const topic of ['input', 'note'] as const) dismiss(topic);
});
keepSubdivided(store);
keepMapsStored(store);
new MapFinder(store);
watchFiles(createOpener(store));

const canvas = element('picture', HTMLCanvasElement);
const app = new App(store);
mountPanel(element('panel', HTMLElement), app);
mountShaping(element('shaping', HTMLElement), app.shaper);
mountPicking(element('picking', HTMLElement), app.facePicker);
new Instruments(app);
startProbe(canvas, app);
// It comes first, so that the camera and the shortcuts get only what the tools and handles leave.
watchShaping(canvas, app.shaper);
watchShortcuts(app);
watchPilot(store, () => app.goHome());

const onGpu = new AbortController();
watchPointers(canvas, () => app.controls);
watchKeys(() => app.controls, onGpu.signal);
void runDisplay(canvas, app, (adapter) => store.set({ adapter })).then(async (reason) => {
  onGpu.abort();
  store.set({ adapter: 'none' });
  const { runCpuDisplay } = await import('./no-gpu/cpu-display.js');
  await runCpuDisplay(canvas, app, reason);
});
