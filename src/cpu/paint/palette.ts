// The twin of shaders/render/ground/palette.wgsl.
import type { Field } from '../../field/field.js';
import { columnX, rowZ } from '../../field/grid.js';
import { materialNames } from '../../field/materials.js';
import { lookOf, paletteOf } from '../../recipe/look.js';
import { parseColor } from '../../recipe/palettes.js';
import { bandsOf } from '../../recipe/surfaces.js';
import { paletteRange, PATTERN_CELLS, saturate, spanOf } from '../colors.js';
import { patternOctaves } from '../pattern.js';
import { estimateRange, type Range } from '../range.js';
import { gradeAt, type Land, type RowPainter } from './painter.js';

const ranges = new WeakMap<Field, Range>();

function smoothStep(low: number, high: number, value: number): number {
  const share = saturate((value - low) / (high - low));
  return share * share * (3 - 2 * share);
}

/** Paints the materials that a recipe's palette stands for, as the picture of its own grid has them. */
export function palettePainter(field: Field, land: Land): RowPainter {
  const { grid, patternGrid = grid, heights, normals, openness } = land;
  const { window, spacing } = grid;
  const look = lookOf(field.recipe);
  const { stops, cliff, cliffSlope, darkening, mottle, strata } = paletteOf(look);
  const range = ranges.get(field) ?? estimateRange(field);
  ranges.set(field, range);
  const [low, high] = paletteRange(look, range);
  const cell = spanOf(patternGrid, range) / PATTERN_CELLS;
  const names = materialNames(field.recipe);
  const owners = bandsOf(look).map(({ name }) => names.indexOf(name));
  const colors = [...stops.map(({ color }) => color), cliff].map(parseColor);

  return (row, dst) => {
    const z = rowZ(grid, window.row + row) / cell;
    const add = (column: number, band: number, weight: number, tone: number): void => {
      if (weight === 0) return;
      dst.weights[owners[band]][column] += weight;
      for (let channel = 0; channel < 3; channel++)
        dst.colors[3 * column + channel] += weight * tone * colors[band][channel];
    };
    for (let column = 0, vertex = row * window.columns; column < window.columns; column++, vertex++) {
      const up = normals[3 * vertex + 1];
      const grade = gradeAt(normals, vertex);
      let level = (heights[vertex] - low) / (high - low);
      let steepness = (Math.atan(grade) * 180) / Math.PI;
      let tone = 1;
      if (mottle > 0 || strata > 0) {
        const footprint = spacing / Math.sqrt(Math.max(up, 0.02));
        const open = openness?.[vertex] ?? 1;
        const blotch = patternOctaves(columnX(grid, window.column + column) / cell, z, footprint / cell, 7, 0.8);
        const bands = patternOctaves(28 * level + 0.15 * blotch, 0.5, (10 * footprint * grade) / (high - low), 3, 0.8);
        level *= 1 + mottle * (0.17 * blotch + 0.5 * (0.85 - open));
        steepness += mottle * (4 * blotch - 22 * (level - 0.4) + 25 * (open - 0.85));
        tone += 0.14 * mottle * blotch + 0.17 * strata * bands * smoothStep(10, 35, steepness);
      }
      if (darkening > 0)
        tone *=
          (1 + (darkening * (Math.abs(normals[3 * vertex]) + Math.abs(normals[3 * vertex + 2]))) / up) ** (-1 / 2.2);

      const bare = cliffSlope < 90 ? smoothStep(-5, 5, steepness - cliffSlope) : 0;
      let below = stops.length - 1;
      while (below > 0 && stops[below].at > level) below--;
      const above = Math.min(below + 1, stops.length - 1);
      const share = saturate((level - stops[below].at) / Math.max(stops[above].at - stops[below].at, 1e-6));
      add(column, below, (1 - bare) * (1 - share), tone);
      add(column, above, (1 - bare) * share, tone);
      add(column, stops.length, bare, tone);
    }
  };
}
