// What a user should know of how a height map lies on the grid.
import { basename } from 'node:path';
import type { Field } from '../field/field.js';
import { resolveGrid } from '../field/grid.js';
import { formatFigure } from '../format.js';
import { mapsOf } from '../io/bake/from-heightmap.js';
import { placementOf } from '../recipe/layers/heightmap.js';
import { printNote } from './progress.js';

/** Says where a default stands in for a map's scale. `mends` names what sets each part of it. */
export function noteAssumed(field: Field, mends: Record<'extent' | 'range', string>): void {
  for (const { layer, map } of mapsOf(field)) {
    const { spacing, range, assumed } = placementOf(layer, map);
    const guesses = {
      extent: `cells of ${formatFigure(spacing[0])}`,
      range: `heights of ${range.map((height) => formatFigure(height, 6)).join(' to ')}`,
    };
    const [guessed, mend] = [guesses, mends].map((texts) => assumed.map((key) => texts[key]).join(' and '));
    if (guessed) printNote(`${layer.source}: It does not say its scale, so it is given ${guessed}. Set ${mend}.`);
  }
}

/** For an export. A picture shades the detail that is finer than its grid, but a file loses it. */
export function noteUnamplified(field: Field, spacing: number): void {
  for (const { layer, map } of mapsOf(field)) {
    const cell = Math.min(...placementOf(layer, map).spacing);
    if (layer.amplify && spacing > 0.99 * cell)
      printNote(
        `${basename(layer.source)}: Amplifying adds detail finer than its cells of ${formatFigure(cell)}, and this grid is no finer. Use a larger --size or a smaller --extent.`,
      );
  }
}

/** Says so where the grid of a lone height map shows ground that the map does not hold. */
export function noteBeyondEdge(field: Field): void {
  const [{ layer, map }] = mapsOf(field);
  const { columns, rows, spacing, center } = resolveGrid(field);
  const cell = placementOf(layer, map).spacing;
  const reaches = (count: number, own: number, axis: number): boolean =>
    Math.abs(center[axis]) + ((count - 1) * spacing) / 2 > (own * cell[axis]) / 2;
  if (!layer.beyond && (reaches(columns, map.columns, 0) || reaches(rows, map.rows, 1)))
    printNote(
      `${layer.source}: The grid reaches beyond it, where the ground fades to 0. Use --beyond extend, mirror or repeat for other ground.`,
    );
}
