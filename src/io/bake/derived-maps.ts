// The maps that take more than a vertex's own height and normal: its neighbours' heights, or its place.
import type { GridData } from '../../cpu/generate-grid.js';
import { OCCLUSION_HALO, opennessOf, PLANE_OPENNESS } from '../../cpu/occlusion.js';
import { colorsOf, paintRows, readsOpenness } from '../../cpu/paint/paint.js';
import type { Land } from '../../cpu/paint/painter.js';
import type { Field } from '../../field/field.js';
import type { Grid } from '../../field/grid.js';

/** A window of a grid at one moment. */
export interface MapWindow extends Pick<Land, 'grid' | 'time'> {
  readonly field: Field;
  /** Which of the map's files it is for. */
  readonly part: number;
  /** Computes the window, with this many more vertices on every side. */
  readonly compute: (halo: number, normals: boolean) => Promise<GridData>;
}

export const SPLAT_CHANNELS = 4;

function withoutHalo(values: Float32Array, { window: { columns, rows } }: Grid, halo: number, size = 1): Float32Array {
  if (halo === 0) return values;
  const inner = new Float32Array(size * columns * rows);
  for (let row = 0; row < rows; row++) {
    const first = (row + halo) * (columns + 2 * halo) + halo;
    inner.set(values.subarray(size * first, size * (first + columns)), size * row * columns);
  }
  return inner;
}

async function landOf({ field, grid, time, compute }: MapWindow): Promise<Land> {
  const halo = readsOpenness(field) ? OCCLUSION_HALO : 0;
  const { heights, normals } = (await compute(halo, true)) as Required<GridData>;
  return {
    grid,
    time,
    heights: withoutHalo(heights, grid, halo),
    normals: withoutHalo(normals, grid, halo, 3),
    openness: halo > 0 ? opennessOf(heights, grid.window.columns, grid.window.rows, grid.spacing) : undefined,
  };
}

/** The levels of `count` materials from `first`, side by side. It is running sums that are rounded, so all sum to 255. */
async function levelsOf(wanted: MapWindow, first: number, count: number): Promise<Float32Array> {
  const land = await landOf(wanted);
  const levels = new Float32Array(count * land.heights.length);
  paintRows(wanted.field, land, ({ weights }, start) => {
    const end = Math.min(first + count, weights.length);
    for (let column = 0; column < weights[0].length; column++) {
      for (let index = 0, sum = 0, before = 0; index < end; index++) {
        const level = Math.round(255 * (sum += weights[index][column]));
        if (index >= first) levels[count * (start + column) + index - first] = level - before;
        before = level;
      }
    }
  });
  return levels;
}

async function curvature({ grid: { window, spacing }, compute }: MapWindow): Promise<Float32Array> {
  const { heights } = await compute(1, false);
  const [{ columns, rows }, stride] = [window, window.columns + 2];
  return new Float32Array(columns * rows).map((_, vertex) => {
    const at = (Math.floor(vertex / columns) + 1) * stride + (vertex % columns) + 1;
    const around = heights[at - 1] + heights[at + 1] + heights[at - stride] + heights[at + stride];
    return (4 * heights[at] - around) / spacing ** 2;
  });
}

async function occlusion({ grid: { window, spacing }, compute }: MapWindow): Promise<Float32Array> {
  const { heights } = await compute(OCCLUSION_HALO, false);
  return opennessOf(heights, window.columns, window.rows, spacing).map((open) => Math.min(1, open / PLANE_OPENNESS));
}

export const derivedMaps = {
  color: async (wanted) => colorsOf(wanted.field, await landOf(wanted)),
  weights: (wanted) => levelsOf(wanted, wanted.part, 1),
  splat: (wanted) => levelsOf(wanted, SPLAT_CHANNELS * wanted.part, SPLAT_CHANNELS),
  curvature,
  occlusion,
} satisfies Record<string, (wanted: MapWindow) => Promise<Float32Array>>;

export type DerivedMap = keyof typeof derivedMaps;

export function isDerived(map: string): map is DerivedMap {
  return map in derivedMaps;
}
