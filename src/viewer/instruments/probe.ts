import { raycast } from '../../cpu/raycast.js';
import { formatFigure } from '../../format.js';
import { ClipmapScene } from '../../render/clipmap/scene.js';
import { GridScene } from '../../render/grid/scene.js';
import type { App } from '../app.js';
import { element } from '../page.js';
import { Lens } from '../shaping/lens.js';
import { describeGround, describePlace } from './readings.js';

const EVERY_MS = 120;

/** Shows the position, height and slope of the ground under the pointer, or in flight where the eye is. */
export function startProbe(canvas: HTMLCanvasElement, app: App): void {
  const readout = element('probe', HTMLElement);
  let pointer: PointerEvent | undefined;
  let probed = '';
  for (const type of ['pointermove', 'pointerdown'] as const)
    canvas.addEventListener(type, (event) => (pointer = event));
  canvas.addEventListener('pointerleave', (event) => event.pointerType === 'mouse' && (pointer = undefined));

  const describe = ({ offsetX, offsetY }: PointerEvent): string => {
    const contents = app.scene instanceof GridScene ? app.scene.grid.contents : undefined;
    const { camera } = app;
    if (!contents || !camera) return '';
    const { field, grid, time } = contents;
    const question = JSON.stringify([offsetX, offsetY, camera, time, field.recipe, grid]);
    if (question === probed) return readout.textContent;
    probed = question;
    const ray = new Lens(camera, canvas.clientWidth, canvas.clientHeight).rayThrough([offsetX, offsetY]);
    const hit = raycast(field, camera.eye, ray, { size: [grid.columns, grid.rows], time });
    return hit ? describeGround(hit.point, hit.normal, grid.spacing) : '';
  };
  setInterval(() => {
    if (!pointer) probed = '';
    const { scene, camera, altitude } = app;
    if (scene instanceof ClipmapScene && camera)
      readout.textContent = `${describePlace(camera.eye, scene.layout.spacing)}\naltitude ${formatFigure(altitude)}`;
    else readout.textContent = pointer ? describe(pointer) : '';
  }, EVERY_MS);
}
