// What the ground is made of at each vertex, and its colour there.
import type { Field } from '../../field/field.js';
import { materialNames } from '../../field/materials.js';
import { lookOf, paletteOf } from '../../recipe/look.js';
import { materialPainter } from './materials.js';
import type { Land, PaintedRow } from './painter.js';
import { palettePainter } from './palette.js';

/** Whether the land that is painted needs its `openness`. */
export function readsOpenness({ materials, recipe }: Field): boolean {
  const look = lookOf(recipe);
  return materials.length === 0 && look.occlusion && paletteOf(look).mottle > 0;
}

/** Calls `take` with each row in turn, in arrays that the next row overwrites. `first` is the row's first vertex. */
export function paintRows(field: Field, land: Land, take: (painted: PaintedRow, first: number) => void): void {
  const { columns, rows } = land.grid.window;
  const paint = (field.materials.length > 0 ? materialPainter : palettePainter)(field, land);
  const weights = materialNames(field.recipe).map(() => new Float32Array(columns));
  const painted = { weights, colors: new Float32Array(3 * columns) };
  for (let row = 0; row < rows; row++) {
    for (const values of [painted.colors, ...weights]) values.fill(0);
    paint(row, painted);
    take(painted, row * columns);
  }
}

/** Red, green and blue of each vertex, in sRGB. */
export function colorsOf(field: Field, land: Land): Float32Array {
  const all = new Float32Array(land.normals.length);
  paintRows(field, land, ({ colors }, first) => all.set(colors, 3 * first));
  return all;
}
