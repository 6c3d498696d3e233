// A terrain's attributes, at every point of a window.
import { createColorer } from '../../../cpu/colors.js';
import type { GridData } from '../../../cpu/generate-grid.js';
import { colorsOf } from '../../../cpu/paint/paint.js';
import { estimateRange } from '../../../cpu/range.js';
import type { Field } from '../../../field/field.js';
import { resolveGrid, type GridWindow } from '../../../field/grid.js';
import { lookOf } from '../../../recipe/look.js';
import { channelOf, type Channel } from '../../mesh/lazy-mesh.js';
import { refinedSide, type Sampling } from '../strips.js';

export function gridUvs({ columns, rows }: GridWindow, detail: number): Channel {
  // With a normal map, each vertex lies on the centre of its texel.
  const unit = (index: number, side: number): number =>
    detail > 1 ? (index * detail + 0.5) / refinedSide(side, detail) : index / (side - 1);
  return {
    size: 2,
    read(vertex, dst) {
      dst[0] = unit(vertex % columns, columns);
      dst[1] = 1 - unit(Math.floor(vertex / columns), rows);
    },
  };
}

function paletteColors(field: Field, { heights, normals }: Required<GridData>): Channel {
  const paint = createColorer(lookOf(field.recipe), estimateRange(field));
  const [normal, color] = [new Float32Array(3), new Float32Array(3)];
  return {
    size: 3,
    read(vertex, dst) {
      for (let axis = 0; axis < 3; axis++) normal[axis] = normals[3 * vertex + axis];
      paint(heights[vertex], normal, color);
      for (let channel = 0; channel < 3; channel++) dst[channel] = color[channel];
    },
  };
}

export function groundColors({ field, time }: Sampling, window: GridWindow, data: Required<GridData>): Channel {
  if (field.materials.length === 0) return paletteColors(field, data);
  return channelOf(3, colorsOf(field, { ...data, grid: { ...resolveGrid(field), window }, time }));
}

/** The direction along +x in the plane of each normal. The writer makes it a unit. */
export function eastTangents(normals: Float32Array): Channel {
  return {
    size: 4,
    read(vertex, dst) {
      dst[0] = normals[3 * vertex + 1];
      dst[1] = -normals[3 * vertex];
      dst[2] = 0;
      dst[3] = 1;
    },
  };
}
