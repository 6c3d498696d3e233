import type { VNode } from 'preact';
import type { Place } from './ground.js';
import type { Lens } from './lens.js';
import type { Shaper } from './shaper.js';
import { curveThrough, edgesOf, outlinesOf, rimOf } from './shapes.js';
import type { Sketch } from './sketcher.js';
import { radiusFor } from './tools.js';

function sketchedLine({ tool, places, next }: Sketch, { sketcher, ground }: Shaper): Place[] {
  const all = next ? [...places, next] : places;
  if (all.length === 0) return [];
  if (tool.draws === 'path') return curveThrough(all).line;
  if (tool.draws === 'polygon') return edgesOf(all);
  const radius = radiusFor(tool.share ?? 0, { span: sketcher.spanAt(all[0]), spacing: ground.spacing });
  return rimOf({ center: all[0], radius });
}

/** The lines on the ground: those of the selected layer, or of what is being drawn. */
export function Outlines({ shaper, lens }: { shaper: Shaper; lens: Lens }): VNode {
  const { layer, ground } = shaper;
  const { sketch } = shaper.sketcher;
  const pixelsOf = (places: readonly Place[]): (string | undefined)[] =>
    places.map((place) =>
      lens
        .pixelOf(ground.pointAt(place))
        ?.map((value) => value.toFixed(1))
        .join(' '),
    );
  const lines = sketch ? [sketchedLine(sketch, shaper)] : layer && !layer.muted ? outlinesOf(layer) : [];
  // A line breaks off where it passes behind the eye.
  const path = lines
    .map(pixelsOf)
    .flatMap((pixels) => pixels.map((pixel, index) => (pixel ? `${pixels[index - 1] ? 'L' : 'M'}${pixel}` : '')))
    .join('');
  const dots = pixelsOf(sketch?.places ?? [])
    .map((pixel) => (pixel ? `M${pixel}h0` : ''))
    .join('');
  return (
    <svg class="outlines" aria-hidden="true">
      <path class="line shade" d={path} />
      <path class={sketch ? 'line sketched' : 'line'} d={path} />
      <path class="dots shade" d={dots} />
      <path class="dots" d={dots} />
    </svg>
  );
}
