import type { GridData } from '../../cpu/generate-grid.js';
import { hillshadeAt } from '../../cpu/hillshade.js';
import type { Range } from '../../cpu/range.js';

export interface TerrainMap {
  readonly channels: 1 | 3;
  /** Absent for heights, whose range depends on the terrain. */
  readonly range?: Range;
  values(data: Required<GridData>, greenDown: boolean): Float32Array;
}

/** Every map that a raster can hold. */
export const maps = {
  height: { channels: 1, values: ({ heights }) => heights },
  /** Over flat ground: red is east, green north, and blue up. */
  normal: {
    channels: 3,
    range: [-1, 1],
    values({ normals }, greenDown) {
      const colors = new Float32Array(normals.length);
      for (let at = 0; at < normals.length; at += 3) {
        colors[at] = normals[at];
        colors[at + 1] = greenDown ? normals[at + 2] : -normals[at + 2];
        colors[at + 2] = normals[at + 1];
      }
      return colors;
    },
  },
  /** In degrees. */
  slope: {
    channels: 1,
    range: [0, 90],
    values: ({ heights, normals }) =>
      heights.map(
        (_, at) => (Math.atan2(Math.hypot(normals[3 * at], normals[3 * at + 2]), normals[3 * at + 1]) * 180) / Math.PI,
      ),
  },
  hillshade: {
    channels: 1,
    range: [0, 1],
    values: ({ heights, normals }) => heights.map((_, at) => hillshadeAt(normals, at)),
  },
} satisfies Record<string, TerrainMap>;

export type MapName = keyof typeof maps;

export const mapNames = Object.keys(maps) as MapName[];
