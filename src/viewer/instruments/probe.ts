import { raycast } from '../../cpu/raycast.js';
import { formatFigure } from '../../format.js';
import type { Vec3 } from '../../noise/lattice.js';
import { moved, pixelRays } from '../../render/camera.js';
import { ClipmapScene } from '../../render/clipmap/scene.js';
import { GridScene } from '../../render/grid/scene.js';
import type { App } from '../app.js';
import { element } from '../page.js';

const EVERY_MS = 120;

/** A position, to a tenth of the spacing. */
function describePlace([x, , z]: Vec3, spacing: number): string {
  const decimals = Math.min(12, Math.max(0, 1 - Math.floor(Math.log10(spacing))));
  return `x ${x.toFixed(decimals)}  z ${z.toFixed(decimals)}`;
}

/** Shows the position, height and slope of the ground under the pointer, or in flight where the eye is. */
export function watchPointer(canvas: HTMLCanvasElement, app: App): void {
  const readout = element('probe', HTMLElement);
  let pointer: PointerEvent | undefined;
  let probed = '';
  for (const type of ['pointermove', 'pointerdown'] as const)
    canvas.addEventListener(type, (event) => (pointer = event));
  canvas.addEventListener('pointerleave', (event) => event.pointerType === 'mouse' && (pointer = undefined));

  const describe = ({ offsetX, offsetY }: PointerEvent): string => {
    const contents = app.scene instanceof GridScene ? app.scene.grid.contents : undefined;
    if (!contents) return '';
    const { camera } = app.orbit;
    const { field, grid, time } = contents;
    const question = JSON.stringify([offsetX, offsetY, camera, time, field.recipe, grid]);
    if (question === probed) return readout.textContent;
    probed = question;
    const { topLeft, perPixelX, perPixelY } = pixelRays(camera, canvas.clientWidth, canvas.clientHeight);
    const hit = raycast(field, camera.eye, moved(moved(topLeft, perPixelX, offsetX), perPixelY, offsetY), {
      size: [grid.columns, grid.rows],
      time,
    });
    if (!hit) return '';
    const slope = (Math.acos(hit.normal[1]) * 180) / Math.PI;
    return `${describePlace(hit.point, grid.spacing)}\nheight ${formatFigure(hit.point[1], 4)}  slope ${slope.toFixed(0)}°`;
  };
  setInterval(() => {
    if (!pointer) probed = '';
    const { scene, flight } = app;
    if (scene instanceof ClipmapScene)
      readout.textContent = `${describePlace(flight.pose.eye, scene.layout.spacing)}\naltitude ${formatFigure(flight.altitude)}`;
    else readout.textContent = pointer ? describe(pointer) : '';
  }, EVERY_MS);
}
