import { fullSpan, isTile, less, saying, tidy, type Engine, type HeightsFile, type ImportSettings } from './engine.js';

/** The Terrain Toolbox keeps a terrain's size within these, without a word. */
const [LEAST, MOST_WIDTH, MOST_HEIGHT] = [1, 100_000, 10_000];

/** The Terrain Toolbox's fields for a batch of tiles. */
function toolboxSettings({ columns, spacing, tiles, range = [0, 1] }: HeightsFile): ImportSettings {
  return {
    'Total Terrain Width(m)': tidy(spacing * (columns - 1) * tiles[0]),
    'Total Terrain Length(m)': tidy(spacing * (columns - 1) * tiles[1]),
    'Terrain Height(m)': tidy(fullSpan(range)),
    'Start Position': `0, ${tidy(range[0])}, 0`,
    'Tiles X Axis': tiles[0],
    'Tiles Z Axis': tiles[1],
    'Heightmap Resolution': columns,
    'Heightmap Mode': 'Batch',
    'Flip Axis': 'None',
    Note: "Depth to Position Y are for Import Raw, a tile at a time. The rest are for the Terrain Toolbox, which takes every .raw in the tiles' folder.",
  };
}

function warnings(map: HeightsFile): (string | false)[] {
  const { columns, spacing, whole, tiles, format, range = [0, 1] } = map;
  const [tileWidth, width, height] = [spacing * (columns - 1), spacing * (Math.max(...whole) - 1), fullSpan(range)].map(
    tidy,
  );
  return [
    format !== 'raw' && 'The Terrain Toolbox lists only .raw files. End the name in .raw.',
    isTile(map) &&
      !Number.isInteger(tileWidth) &&
      `The Terrain Toolbox cuts a tile's width of ${tileWidth} to whole metres. Use an extent of ${tiles[0] * Math.max(1, Math.round(tileWidth))}.`,
    (height < LEAST || height > MOST_HEIGHT) &&
      `The Terrain Toolbox keeps a height within ${LEAST} to ${MOST_HEIGHT}, and this range needs ${height}. Give another range, or scale the land.`,
    (width < LEAST || width > MOST_WIDTH) &&
      `The Terrain Toolbox keeps a width within ${LEAST} to ${MOST_WIDTH}, and this needs ${width}. Change the extent.`,
  ];
}

export const unity: Engine = {
  formats: ['raw', 'r16'],
  sides: [33, 65, 129, 257, 513, 1025, 2049, 4097],
  square: true,
  southFirst: true,
  // Its terrain shaders put the edges of a terrain on the centres of the splat map's outer pixels.
  paint: {
    map: 'splat',
    powerOfTwo: true,
    settings: (materials, side) => ({
      'Terrain Layers': materials.join(', '),
      'Control Texture Resolution': side,
      'Splatmap Texture': 'sRGB off, Alpha Is Transparency off, Read/Write on, Compression None',
    }),
  },
  objectPosition: ({ west, south }) =>
    `X = ${less('x', west)}, Y = y, Z = ${tidy(south)} - z, with X and Z from the land's south-west corner`,
  // The Terrain Toolbox sorts names as text, and deals them out along z within x. So the numbers need one length.
  tileSuffix: (x, y, counts) =>
    [x, y].map((index) => `_${String(index).padStart(String(Math.max(...counts) - 1).length, '0')}`).join(''),
  settings(map) {
    const { columns, spacing, range = [0, 1] } = map;
    return {
      Depth: 'Bit 16',
      Resolution: columns,
      'Byte Order': 'Windows',
      'Flip Vertically': 'off',
      'Terrain Size X': tidy(spacing * (columns - 1)),
      'Terrain Size Y': tidy(fullSpan(range)),
      'Terrain Size Z': tidy(spacing * (columns - 1)),
      'Position Y': tidy(range[0]),
      ...(isTile(map) && toolboxSettings(map)),
      ...saying('Warning', ...warnings(map)),
    };
  },
};
