// What each engine's importer expects. One unit is taken as one metre.
import type { Range } from '../../cpu/range.js';
import { rounded } from '../../format.js';

/** A height map, as its importer needs to know it. */
export interface HeightMap {
  readonly columns: number;
  readonly rows: number;
  readonly spacing: number;
  /** Absent where the file holds real heights. */
  readonly range?: Range;
  /** Whether it is one of several tiles that repeat each other's edges. */
  readonly sharesEdges: boolean;
}

export interface Engine {
  /** For heights. The first is the default. */
  readonly formats: readonly string[];
  /** The only sides that it takes. */
  readonly sides?: readonly number[];
  readonly square?: boolean;
  /** Whether heights and tiles start at the south edge, which is our highest z. */
  readonly southFirst?: boolean;
  readonly greenDown?: boolean;
  /** What a tile's name gains, where `_x0_y0` will not do. */
  readonly tileSuffix?: (x: number, y: number) => string;
  /** The importer's fields, and what to put in them. */
  settings(map: HeightMap): Record<string, string | number>;
}

const tidy = (value: number): number => rounded(value, 9);

/** Our integers reach the top of the range at 65535, and Unity and Unreal take that to be at 65536. */
const fullSpan = ([low, high]: Range): number => ((high - low) * 65536) / 65535;

const unity: Engine = {
  formats: ['raw', 'r16'],
  sides: [33, 65, 129, 257, 513, 1025, 2049, 4097],
  square: true,
  southFirst: true,
  // The Terrain Toolbox's batch import places a tile by the two numbers that end its name.
  tileSuffix: (x, y) => `_${x}_${y}`,
  settings: ({ columns, spacing, range = [0, 1] }) => ({
    Depth: 'Bit 16',
    Resolution: columns,
    'Byte Order': 'Windows',
    'Flip Vertically': 'off',
    'Terrain Size X': tidy(spacing * (columns - 1)),
    'Terrain Size Y': tidy(fullSpan(range)),
    'Terrain Size Z': tidy(spacing * (columns - 1)),
    'Position Y': tidy(range[0]),
  }),
};

const unreal: Engine = {
  formats: ['png', 'r16'],
  sides: [127, 253, 505, 1009, 2017, 4033, 8129],
  greenDown: true,
  settings: ({ columns, rows, spacing, sharesEdges, range = [0, 1] }) => ({
    Resolution: `${columns} × ${rows}`,
    'Scale X': tidy(100 * spacing),
    'Scale Y': tidy(100 * spacing),
    'Scale Z': tidy((100 * fullSpan(range)) / 512),
    'Location Z': tidy(100 * (range[0] + fullSpan(range) / 2)),
    ...(sharesEdges && {
      'Tile Step X': tidy(100 * spacing * (columns - 1)),
      'Tile Step Y': tidy(100 * spacing * (rows - 1)),
      Note: 'Each tile is a landscape of its own. To import them as one tiled image, bake with --no-shared-edges',
    }),
  }),
};

const godot: Engine = {
  formats: ['exr', 'r16'],
  settings: ({ columns, rows, spacing, range }) => ({
    'Vertex Spacing': tidy(spacing),
    'Import Scale': 1,
    'Height Offset': 0,
    ...(range && { 'R16 Range': range.map(tidy).join(', '), 'R16 Size': `${columns}, ${rows}` }),
    ...((columns % 256 !== 0 || rows % 256 !== 0) && {
      Note: `Terrain3D fills its regions at multiples of 256, such as ${[columns, rows].map((side) => 256 * Math.max(1, Math.round(side / 256))).join('x')}`,
    }),
  }),
};

const blender: Engine = {
  formats: ['exr', 'png'],
  settings: ({ columns, rows, spacing, range = [0, 1] }) => ({
    'Grid Subdivisions': `${columns - 1} × ${rows - 1}`,
    'Grid Dimensions': [columns, rows].map((side) => tidy(spacing * (side - 1))).join(' × '),
    'Color Space': 'Non-Color',
    'Texture Clamp': 'off',
    'Texture Extension': 'Extend',
    'Displace Coordinates': 'UV',
    'Displace Strength': tidy(range[1] - range[0]),
    'Displace Midlevel': tidy(-range[0] / (range[1] - range[0])),
  }),
};

export const engines = { unity, unreal, godot, blender };

export type EngineName = keyof typeof engines;

export const engineNames = Object.keys(engines) as EngineName[];

/** The side nearest to `side` that an engine takes. */
export function nearestSide({ sides }: Engine, side: number): number {
  return sides?.reduce((best, each) => (Math.abs(each - side) < Math.abs(best - side) ? each : best)) ?? side;
}
