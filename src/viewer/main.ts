import { App } from './app.js';
import { drawHillshade } from './fallback.js';
import { watchFiles } from './files.js';
import { isTyping } from './gestures.js';
import { element, say } from './page.js';
import { Panel } from './panel/panel.js';
import { runStage } from './stage.js';

const canvas = element('picture', HTMLCanvasElement);
const app = new App(canvas);
new Panel(element('panel', HTMLElement), app);
watchFiles((files) => void app.open(files));

addEventListener('keydown', (event) => {
  const key = event.key.toLowerCase();
  if ((event.ctrlKey || event.metaKey) && (key === 'z' || key === 'y')) {
    event.preventDefault();
    if (key === 'y' || event.shiftKey) app.editor.redo();
    else app.editor.undo();
  } else if (key === ' ' && !isTyping(event) && !(event.target instanceof HTMLButtonElement)) {
    app.view.playing = !app.view.playing;
  }
});

void runStage(canvas, app).then((reason) => {
  // A canvas that has had a WebGPU context can have no other.
  const flat = canvas.cloneNode() as HTMLCanvasElement;
  const draw = (): void => drawHillshade(flat, app.editor.state.field, app.view.time);
  canvas.replaceWith(flat);
  app.editor.onChange(draw);
  draw();
  say('gpu', `${reason} Until then, this is a hillshade computed on the CPU.`);
});
