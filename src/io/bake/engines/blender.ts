import { isTile, less, tidy, type Engine } from './engine.js';

export const blender: Engine = {
  formats: ['exr', 'png'],
  paint: { map: 'weights', settings: (materials) => ({ Materials: materials.join(', ') }) },
  objectPosition: ({ west, east, north, south }) =>
    `X = ${less('x', (west + east) / 2)}, Y = ${tidy((north + south) / 2)} - z, Z = y`,
  settings(map) {
    const { column, row, columns, rows, spacing, whole, range = [0, 1] } = map;
    const [east, south] = [column + (columns - whole[0]) / 2, row + (rows - whole[1]) / 2];
    return {
      'Grid Subdivisions': `${columns - 1} × ${rows - 1}`,
      'Grid Dimensions': [columns, rows].map((side) => tidy(spacing * (side - 1))).join(' × '),
      ...(isTile(map) && { 'Grid Location': `${tidy(spacing * east)}, ${tidy(-spacing * south)}, 0` }),
      'Color Space': 'Non-Color',
      'Texture Clamp': 'off',
      'Texture Extension': 'Extend',
      // A grid's UVs run from edge to edge, and not between the centres of pixels, so blending would shift the land.
      'Texture Interpolation': 'off',
      'Displace Coordinates': 'UV',
      'Displace Strength': tidy(range[1] - range[0]),
      'Displace Midlevel': tidy(-range[0] / (range[1] - range[0])),
    };
  },
};
