import { App } from './app.js';
import { watchFiles } from './files.js';
import { drawFlatMap } from './flat-map.js';
import { isTyping } from './gestures.js';
import { Instruments } from './instruments/instruments.js';
import { watchPointer } from './instruments/probe.js';
import { startLayout } from './layout.js';
import { element, say } from './page.js';
import { Panel } from './panel/panel.js';
import { runDisplay } from './display.js';
import { openFiles } from './transfers.js';

const HILLSHADE_SIDE = 512;

startLayout();
const canvas = element('picture', HTMLCanvasElement);
const app = new App(canvas);
new Panel(element('panel', HTMLElement), app, new Instruments(app).settings);
watchPointer(canvas, app);
watchFiles((files) => openFiles(app.editor, files));

addEventListener('keydown', (event) => {
  const key = event.key.toLowerCase();
  if ((event.ctrlKey || event.metaKey) && (key === 'z' || key === 'y')) {
    event.preventDefault();
    if (key === 'y' || event.shiftKey) app.editor.redo();
    else app.editor.undo();
  } else if (key === ' ' && !isTyping(event) && !(event.target instanceof HTMLButtonElement)) {
    app.view.playing = !app.view.playing;
  } else if (key === 'home' && !isTyping(event)) {
    event.preventDefault();
    app.goHome();
  }
});

void runDisplay(canvas, app).then((reason) => {
  // A canvas that has had a WebGPU context can have no other.
  const flat = canvas.cloneNode() as HTMLCanvasElement;
  const draw = (): void => void drawFlatMap(flat, app.editor.state.field, app.view.time, 'shaded', HILLSHADE_SIDE);
  flat.className = 'hillshade';
  canvas.replaceWith(flat);
  app.editor.onChange(draw);
  draw();
  say('gpu', `${reason} Until then, this is a hillshade computed on the CPU.`);
});
