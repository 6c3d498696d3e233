import { messageOf } from '../errors.js';
import { AddressBar } from './address-bar.js';
import { App } from './app.js';
import { watchPilot } from './camera/lost-pilot.js';
import { runDisplay } from './display/display.js';
import { watchFiles } from './files.js';
import { watchKeys, watchPointers } from './gestures.js';
import { startLayout } from './layout.js';
import { MapFinder } from './maps/finder.js';
import { keepMapsStored } from './maps/keeping.js';
import { dismiss, say } from './messages.js';
import { element, setStanding } from './page.js';
import { watchShaping } from './shaping/input.js';
import { watchShortcuts } from './shortcuts.js';
import { TERRAIN } from './state.js';
import { Store } from './store.js';
import { keepSubdivided } from './subdivision.js';

startLayout();
const autoplay = !matchMedia('(prefers-reduced-motion)').matches;
const store = new Store({ playing: autoplay });
new AddressBar(store, autoplay);

// These messages are about the terrain as it was. They stay if it changes only because the adapter has become known.
store.watch(TERRAIN, (state, before) => {
  if (state.adapter === before.adapter) for (const topic of ['input', 'note'] as const) dismiss(topic);
});
keepSubdivided(store);
keepMapsStored(store);
new MapFinder(store);

const canvas = element('picture', HTMLCanvasElement);
const app = new App(store);
const opener = import('./interface.js')
  .then(({ mountInterface }) => mountInterface(canvas, app))
  .catch((error: unknown) => say('input', `The controls could not start (${messageOf(error)}). Reload the page.`))
  .finally(() => setStanding({ mounted: true }));
watchFiles((files) => void opener.then((open) => open?.(files)));
// This comes first, so that the camera and the shortcuts get only what the tools and handles leave.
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
