// Where the handles and the layers' markers are on the picture.
import type { Handle } from './handles.js';
import { apart, type Lens, type Pixel } from './lens.js';
import type { Shaper } from './shaper.js';
import { markerOf, nameOf } from './shapes.js';

/** The pixels from the ground to a height's handle. */
export const STALK = 46;

export interface HandleMark {
  readonly pixel: Pixel;
  readonly handle: Handle;
}

export interface LayerMark {
  readonly pixel: Pixel;
  readonly index: number;
  readonly name: string;
}

/** An insert this near to another handle would only be in its way. */
const CROWDED = 18;

export function handleMarks({ dragger, ground }: Shaper, lens: Lens): HandleMark[] {
  const marks = dragger.handles.flatMap((handle): HandleMark[] => {
    const pixel = lens.pixelOf(ground.pointAt(handle.at));
    return pixel ? [{ handle, pixel: [pixel[0], pixel[1] - (handle.role === 'height' ? STALK : 0)] }] : [];
  });
  const others = marks.filter(({ handle }) => handle.role !== 'insert');
  return marks.filter((mark) => mark.handle.role !== 'insert' || !nearest(others, mark.pixel, CROWDED));
}

/** The layers that can be selected in the picture. */
export function layerMarks({ layers, ground, selection, sketcher, dragger }: Shaper, lens: Lens): LayerMark[] {
  if (sketcher.sketch || dragger.dragging) return [];
  return layers.flatMap((layer, index) => {
    const place = index === selection.index || layer.muted ? undefined : markerOf(layer);
    const pixel = place && lens.pixelOf(ground.pointAt(place));
    return pixel && lens.shows(pixel) ? [{ pixel, index, name: nameOf(layer) }] : [];
  });
}

export function nearest<Mark extends { pixel: Pixel }>(
  marks: readonly Mark[],
  to: Pixel,
  reach: number,
): Mark | undefined {
  return marks
    .filter(({ pixel }) => apart(pixel, to) <= reach)
    .sort((a, b) => apart(a.pixel, to) - apart(b.pixel, to))
    .at(0);
}
