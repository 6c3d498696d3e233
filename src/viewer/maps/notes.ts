// What the user should know of a height map, in words.
import { formatFigure } from '../../format.js';
import { listed } from '../../io/mesh/names.js';
import { placementOf } from '../../recipe/layers/heightmap.js';
import type { Recipe } from '../../recipe/schema.js';
import { say } from '../messages.js';
import type { Selection } from '../state.js';
import type { OpenMap } from './open-map.js';
import { heightmapLayersOf, type HeightmapLayer } from './recipes.js';

export function describeRange(range: readonly [number, number]): string {
  return range.map((height) => formatFigure(height, 6)).join(' to ');
}

function describeAssumed(layer: HeightmapLayer, { raster }: OpenMap): string | false {
  const { spacing, range, assumed } = placementOf(layer, raster);
  const guesses = { extent: `cells of ${formatFigure(spacing[0])}`, range: `heights of ${describeRange(range)}` };
  const guessed = assumed.map((key) => guesses[key]).join(' and ');
  return assumed.length > 0 && `It does not say its scale, so it has ${guessed}. Type its own under Height map.`;
}

/** A map's name and size, and what was filled in or assumed. */
export function notesOn(recipe: Recipe, source: string, map: OpenMap): string {
  const { columns, rows, notes } = map.raster;
  const layer = heightmapLayersOf(recipe).find(({ layer }) => layer.source === source)?.layer;
  const isColor = notes.some((note) => note.includes('encoding'));
  return [
    `${map.name} has ${columns}×${rows} samples.`,
    ...notes,
    layer && isColor && 'To choose the encoding, use Height map → read as.',
    layer && describeAssumed(layer, map),
  ]
    .filter(Boolean)
    .join(' ');
}

/** Says so if a link was made with another file. */
export function otherFileNote(checksums: Selection['checksums'], source: string, map: OpenMap): string | undefined {
  if ((checksums?.get(source) ?? map.checksum) === map.checksum) return undefined;
  return `This ${map.name} is not the file that the link was made with, or its sidecar differs, so the land may differ too.`;
}

export const LINK_NOTE = 'A link does not carry a height map, so send the file with it.';

export async function copyLink(sources: readonly string[]): Promise<void> {
  const lacks = `It does not carry ${listed(sources)}: whoever opens it is asked for that.`;
  try {
    await navigator.clipboard.writeText(location.href);
    say('note', `The link is copied. ${lacks}`);
  } catch {
    say('note', `This page may not use the clipboard, so copy the link from the address bar. ${lacks}`);
  }
}
