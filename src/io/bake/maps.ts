import type { GridData } from '../../cpu/generate-grid.js';
import { hillshadeAt } from '../../cpu/hillshade.js';
import type { Range } from '../../cpu/range.js';
import { rounded } from '../../format.js';
import type { Field } from '../../field/field.js';
import type { ErosionMap } from '../../field/maps.js';

export interface TerrainMap {
  readonly channels: 1 | 3;
  /** Absent for heights, whose range depends on the terrain. */
  readonly range?: Range | ((field: Field) => Range);
  /** Its data are then those of that map's field, with no normals. */
  readonly from?: ErosionMap;
  values(data: Required<GridData>, how: { greenDown: boolean; quantised: boolean }): Float32Array;
}

/** It follows the land and not the grid, so that all tiles share it. */
function depthRange({ finished }: Field): Range {
  return [0, rounded((finished.eroded?.erosion.settings.relief ?? 10) / 10, 1)];
}

/** Every map that a raster can hold. */
export const maps = {
  height: { channels: 1, values: ({ heights }) => heights },
  /** Over flat ground: red is east, green north, and blue up. */
  normal: {
    channels: 3,
    range: [-1, 1],
    values({ normals }, { greenDown }) {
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
  /** The area that drains through each point. 16 bits hold its logarithm. */
  flow: {
    channels: 1,
    range: [-4, 12],
    from: 'flow',
    values: ({ heights }, { quantised }) => (quantised ? heights : heights.map((power) => 10 ** power)),
  },
  sediment: { channels: 1, range: depthRange, from: 'sediment', values: ({ heights }) => heights },
  water: { channels: 1, range: depthRange, from: 'water', values: ({ heights }) => heights },
} satisfies Record<string, TerrainMap>;

export type MapName = keyof typeof maps;

export const mapNames = Object.keys(maps) as MapName[];
