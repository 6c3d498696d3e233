import { raycast } from '../../cpu/raycast.js';
import { formatFigure } from '../../format.js';
import { moved, pixelRays } from '../../render/camera.js';
import { GridScene } from '../../render/grid-scene.js';
import type { App } from '../app.js';
import { element } from '../page.js';

const EVERY_MS = 120;

/** Shows the position, height and slope of the ground under the pointer. */
export function watchPointer(canvas: HTMLCanvasElement, app: App): void {
  const readout = element('probe', HTMLElement);
  let pointer: PointerEvent | undefined;
  let probed = '';
  for (const type of ['pointermove', 'pointerdown'] as const)
    canvas.addEventListener(type, (event) => (pointer = event));
  canvas.addEventListener('pointerleave', (event) => event.pointerType === 'mouse' && (pointer = undefined));

  const describe = ({ offsetX, offsetY }: PointerEvent): string => {
    const frame = app.scene instanceof GridScene ? app.scene.grid.frame : undefined;
    if (!frame) return '';
    const { camera } = app.controls;
    const { field, grid, time } = frame;
    const question = JSON.stringify([offsetX, offsetY, camera, time, field.recipe, grid]);
    if (question === probed) return readout.textContent;
    probed = question;
    const { topLeft, perPixelX, perPixelY } = pixelRays(camera, canvas.clientWidth, canvas.clientHeight);
    const hit = raycast(field, camera.eye, moved(moved(topLeft, perPixelX, offsetX), perPixelY, offsetY), {
      size: [grid.columns, grid.rows],
      time,
    });
    if (!hit) return '';
    const [x, height, z] = hit.point;
    const decimals = Math.min(12, Math.max(0, 1 - Math.floor(Math.log10(grid.spacing))));
    return `x ${x.toFixed(decimals)}  z ${z.toFixed(decimals)}\nheight ${formatFigure(height, 4)}  slope ${((Math.acos(hit.normal[1]) * 180) / Math.PI).toFixed(0)}°`;
  };
  setInterval(() => {
    if (!pointer) probed = '';
    readout.textContent = pointer ? describe(pointer) : '';
  }, EVERY_MS);
}
