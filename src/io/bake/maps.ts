import type { GridData } from '../../cpu/generate-grid.js';
import { hillshadeAt } from '../../cpu/hillshade.js';
import type { Range } from '../../cpu/range.js';
import { rounded } from '../../format.js';
import type { Field } from '../../field/field.js';
import { resolveGrid } from '../../field/grid.js';
import type { ErosionMap } from '../../field/maps.js';
import { materialNames } from '../../field/materials.js';
import { rasterFormats } from '../raster/formats.js';
import { SPLAT_CHANNELS, type DerivedMap } from './derived-maps.js';

export interface TerrainMap {
  readonly channels: 1 | 3 | 4;
  /** With 8, it is always a PNG. */
  readonly bits?: 8;
  /** For a map in several files: what each one's name gains. */
  readonly parts?: (field: Field) => string[];
  /** Absent for heights, whose range depends on the terrain. */
  readonly range?: Range | ((field: Field) => Range);
  /** What is computed in place of the heights and normals. `values` is then given that as `heights`. */
  readonly from?: ErosionMap | DerivedMap;
  values(data: Required<GridData>, how: { greenDown: boolean; quantised: boolean }): Float32Array;
}

/** It follows the land and not the grid, so that all tiles share it. */
function depthRange({ finished }: Field): Range {
  return [0, rounded((finished.eroded?.erosion.settings.relief ?? 10) / 10, 1)];
}

const asComputed: TerrainMap['values'] = ({ heights }) => heights;

/** Every map that a raster can hold. */
export const maps = {
  height: { channels: 1, values: asComputed },
  /** Over flat ground: red is east, green north, and blue up. */
  normal: {
    channels: 3,
    bits: 8,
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
  sediment: { channels: 1, range: depthRange, from: 'sediment', values: asComputed },
  water: { channels: 1, range: depthRange, from: 'water', values: asComputed },
  /** In sRGB, with no light. */
  color: { channels: 3, bits: 8, range: [0, 1], from: 'color', values: asComputed },
  weights: {
    channels: 1,
    bits: 8,
    range: [0, 255],
    from: 'weights',
    parts: ({ recipe }) => materialNames(recipe).map((name) => `_${name}`),
    values: asComputed,
  },
  splat: {
    channels: SPLAT_CHANNELS,
    bits: 8,
    range: [0, 255],
    from: 'splat',
    parts: ({ recipe }) =>
      Array.from({ length: Math.ceil(materialNames(recipe).length / SPLAT_CHANNELS) }, (_, index) =>
        index > 0 ? `_${index}` : '',
      ),
    values: asComputed,
  },
  /** The negative Laplacian. 16 bits reach to where the slope changes by 1 from cell to cell. */
  curvature: {
    channels: 1,
    range: (field) => [-1 / resolveGrid(field).spacing, 1 / resolveGrid(field).spacing],
    from: 'curvature',
    values: asComputed,
  },
  occlusion: { channels: 1, range: [0, 1], from: 'occlusion', values: asComputed },
} satisfies Record<string, TerrainMap>;

export type MapName = keyof typeof maps;

/** The raster formats that can hold a map. */
export function formatsOfMap(name: MapName): string[] {
  const { bits }: TerrainMap = maps[name];
  return bits === 8 ? ['png'] : [...rasterFormats.keys()];
}

export const mapNames = Object.keys(maps) as MapName[];
