// The twin of shaders/render/ground/materials.wgsl.
import { computeFor } from '../../field/ahead.js';
import type { Field } from '../../field/field.js';
import { gateOverlay } from '../../field/gate.js';
import { columnX, rowZ } from '../../field/grid.js';
import { PointBatch } from '../../field/point-batch.js';
import { parseColor } from '../../recipe/palettes.js';
import { bandSwing } from '../../sources/mask.js';
import { saturate } from '../colors.js';
import { gradeAt, type Land, type RowPainter } from './painter.js';

/** Paints a recipe's own materials. */
export function materialPainter(field: Field, { grid, time, heights, normals }: Land): RowPainter {
  const { window, spacing, edge, gate } = grid;
  const { columns } = window;
  computeFor(field, grid);
  const xs = new Float64Array(columns).map((_, column) => columnX(grid, window.column + column));
  const points = { xs, ys: new Float64Array(columns), zs: new Float64Array(columns) };
  const batch = new PointBatch(points, field.recipe.timeScale * time);
  const colors = field.recipe.materials?.map(({ color }) => parseColor(color)) ?? [];
  const materials = field.materials.map((overlay) => ({
    placed: gateOverlay({ ...overlay, masks: overlay.masks.filter(({ ofGround }) => !ofGround) }, edge, gate),
    byHeight: overlay.masks.filter(({ ofGround }) => ofGround),
  }));
  const bare = new Float64Array(columns);

  return (row, dst) => {
    points.zs.fill(rowZ(grid, window.row + row));
    bare.fill(1);
    // From the top down, each takes its share of what is still bare.
    for (let index = materials.length - 1; index >= 0; index--) {
      const { placed, byHeight } = materials[index];
      if (!placed) continue;
      const covers = batch.weigh(placed, points.ys);
      for (let column = 0, vertex = row * columns; column < columns; column++, vertex++) {
        let cover = covers[column];
        for (const { middle, term, step } of byHeight) {
          const { threshold = 0, upper = Infinity, softness = 0 } = step ?? {};
          // The ground's own slope is known here, so the edge need be no wider than a cell.
          const least = 0.5 * spacing * gradeAt(normals, vertex);
          cover *= middle + term.amplitude * bandSwing(heights[vertex], threshold, upper, Math.max(softness, least));
        }
        const weight = bare[column] * saturate(cover);
        bare[column] -= weight;
        dst.weights[index][column] = weight;
        for (let channel = 0; channel < 3; channel++)
          dst.colors[3 * column + channel] += weight * colors[index][channel];
      }
    }
  };
}
