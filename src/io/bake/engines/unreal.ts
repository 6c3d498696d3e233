import { fullSpan, less, saying, tidy, type Engine } from './engine.js';

export const unreal: Engine = {
  formats: ['png', 'r16'],
  sides: [127, 253, 505, 1009, 2017, 4033, 8129],
  greenDown: true,
  paint: {
    map: 'weights',
    settings: (materials) => ({
      Layers: materials.join(', '),
      'Layer Info': 'Weight-Blended Layer',
      'Layer Alphamap Type': 'Additive',
    }),
  },
  objectPosition: ({ west, east, north, south }) =>
    `X = 100 (${less('x', (west + east) / 2)}), Y = 100 (${less('z', (north + south) / 2)}), Z = 100 y, with X and Y from the land's middle`,
  settings: ({ columns, rows, spacing, sharesEdges, format, range = [0, 1] }) => ({
    Resolution: `${columns} × ${rows}`,
    'Scale X': tidy(100 * spacing),
    'Scale Y': tidy(100 * spacing),
    'Scale Z': tidy((100 * fullSpan(range)) / 512),
    'Location Z': tidy(100 * (range[0] + fullSpan(range) / 2)),
    ...(sharesEdges && {
      'Tile Step X': tidy(100 * spacing * (columns - 1)),
      'Tile Step Y': tidy(100 * spacing * (rows - 1)),
    }),
    ...saying(
      'Note',
      sharesEdges &&
        'Each tile is a landscape of its own. To import them as one tiled image, bake with --no-shared-edges.',
      format === 'r16' &&
        'Unreal reads the size of NAME.r16 from any NAME.json beside it, so keep a recipe of that name elsewhere.',
    ),
    ...saying(
      'Warning',
      format === 'r16' &&
        columns !== rows &&
        `Unreal takes a bare .r16 to be square. End the name in .png, or save {"width": ${columns}, "height": ${rows}, "bpp": 16} as NAME.json beside NAME.r16.`,
    ),
  }),
};
