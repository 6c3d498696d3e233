// While faces are being picked: the outlines of those that are kept, a mark for the keyboard to aim with, and a guide.
import { render, type VNode } from 'preact';
import { nextCorner } from '../../mesh/edges.js';
import { faceVector } from '../../mesh/mesh.js';
import { isTyping } from '../gestures.js';
import { attempt } from '../messages.js';
import { element } from '../page.js';
import { apart, type Lens, type Pixel } from '../shaping/lens.js';
import type { FacePicker, Faces } from './face-picker.js';
import './picking.css';

/** How far a pointer may stray in a click, in pixels. */
const SLACK = 6;

/** The borders of the kept faces as SVG paths: where they are turned towards the eye, and where away. */
function outlinesOf({ geometry, faces, borders }: Faces, kept: Set<number>, lens: Lens): string[] {
  const { positions, indices } = geometry;
  const [paths, normal] = [['', ''], new Float64Array(3)];
  for (const side of borders) {
    if (!kept.has(faces[Math.floor(side / 3)])) continue;
    const ends = [side, nextCorner(side)].map(
      (at) => [positions[3 * indices[at]], positions[3 * indices[at] + 1], positions[3 * indices[at] + 2]] as const,
    );
    const [from, to] = ends.map((point) => lens.pixelOf(point));
    faceVector(geometry, side - (side % 3), normal);
    const away = normal.reduce((sum, part, axis) => sum + part * (ends[0][axis] - lens.camera.eye[axis]), 0) > 0;
    if (from && to) paths[Number(away)] += `M${from.join()}L${to.join()}`;
  }
  return paths;
}

function Overlay({ picker }: { picker: FacePicker }): VNode | null {
  const lens = picker.faces && picker.lens;
  if (!picker.faces || !lens) return null;
  const [near, far] = outlinesOf(picker.faces, picker.kept, lens);
  const aim = `M${lens.width / 2 - 8},${lens.height / 2}h16m-8,-8v16`;
  return (
    <>
      <svg aria-hidden="true">
        <path class="far" d={far} />
        <path class="shade" d={near + aim} />
        <path class="near" d={near} />
        <path class="aim" d={aim} />
      </svg>
      <p role="status">
        <b>{picker.news}</b> Click a face to keep relief off it, or aim the cross with the arrow keys and W, A, S, D and
        press Enter. Esc ends.
      </p>
    </>
  );
}

/** The canvas is replaced where there is no GPU, so its events are heard at the window. */
function watchInput(picker: FacePicker): void {
  const isOnPicture = ({ target }: Event): boolean =>
    picker.faces !== undefined && target === element('picture', HTMLElement);
  let start: Pixel | undefined;
  addEventListener('pointerdown', (event) => {
    start = isOnPicture(event) && event.isPrimary && event.button === 0 ? [event.offsetX, event.offsetY] : undefined;
  });
  addEventListener('pointermove', ({ offsetX, offsetY }) => {
    if (start && apart(start, [offsetX, offsetY]) > SLACK) start = undefined;
  });
  addEventListener('pointerup', () => {
    const pixel = start;
    start = undefined;
    if (pixel) attempt(() => picker.toggleAt(pixel));
  });
  addEventListener('keydown', (event) => {
    if (event.key === 'Enter' && isOnPicture(event)) attempt(() => picker.toggleAt());
    else if (event.key === 'Escape' && picker.faces && !isTyping(event)) picker.stop();
  });
}

export function mountPicking(container: HTMLElement, picker: FacePicker): void {
  const draw = (): void => render(<Overlay picker={picker} />, container);
  picker.watch(draw);
  new ResizeObserver(draw).observe(container);
  watchInput(picker);
}
