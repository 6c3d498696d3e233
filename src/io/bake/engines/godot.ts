// Godot's Terrain3D, at its default region size.
import { isTile, less, saying, tidy, type Engine, type HeightsFile } from './engine.js';

/** In vertices: the side of a region, and how far regions reach from the origin. */
const [REGION, REACH] = [256, 4096];

/** In metres. It keeps what is typed within these, without a word. */
const [MOST_POSITION, LEAST_SPACING, MOST_SPACING] = [8192, 0.25, 100];

/** How the whole grid lies along one axis. */
interface Placing {
  /** The Import Position of the map that starts at a vertex. */
  positionOf(vertex: number): number;
  readonly isInReach: boolean;
  readonly canBeTyped: boolean;
}

/** Starts the grid at the origin if it fits there, and otherwise centres it. */
function place(whole: number, side: number, spacing: number): Placing {
  const from = (start: number): Placing => {
    // It takes whole metres, and starts a map at the corner of the region that they fall in.
    const positionOf = (vertex: number): number => Math.ceil((start + vertex) * spacing);
    const last = positionOf(whole - side);
    const canBeTyped = Math.max(-positionOf(0), last) <= MOST_POSITION;
    return { positionOf, isInReach: last / spacing + side <= REACH, canBeTyped };
  };
  const [plain, centred] = [0, -Math.min(REACH, REGION * Math.round(whole / 2 / REGION))].map(from);
  return plain.isInReach && plain.canBeTyped ? plain : centred;
}

function advise(map: HeightsFile, placings: Placing[]): Record<'notes' | 'warnings', (string | false)[]> {
  const { columns, rows, whole, tiles, sharesEdges } = map;
  const spacing = tidy(map.spacing);
  const steps = [columns, rows].map((side) => side - Number(sharesEdges));
  const filling = steps.map((step, axis) => REGION * Math.max(1, Math.round(step / REGION)) * tiles[axis]).join('x');
  const isMisplaced = steps.some((step, axis) => tiles[axis] > 1 && step % REGION !== 0);
  const isInReach = placings.every((each) => each.isInReach);
  return {
    notes: [
      !isTile(map) &&
        steps.some((step) => step % REGION !== 0) &&
        `Terrain3D fills its regions at multiples of ${REGION}, such as ${filling}`,
      sharesEdges &&
        !isMisplaced &&
        `A shared edge overwrites the next tile's regions, so import the tiles in this order, or use a size of ${filling} with --no-shared-edges.`,
    ],
    warnings: [
      (spacing < LEAST_SPACING || spacing > MOST_SPACING) &&
        `Terrain3D keeps Vertex Spacing within ${LEAST_SPACING} to ${MOST_SPACING}, so ${spacing} would stretch the land. Change the size or the extent.`,
      isMisplaced &&
        `Terrain3D starts each tile on a multiple of ${REGION} vertices, so these would not meet. Use a size of ${filling} with --no-shared-edges.`,
      isInReach &&
        Math.max(...whole) > REACH &&
        `At its default position Terrain3D refuses a side over ${REACH}. Type in the Import Position.`,
      !isInReach &&
        `Terrain3D reaches ${REACH} vertices each way from the origin, and refuses a map that goes further. Use a smaller size, or raise its Region Size.`,
      placings.some((each) => !each.canBeTyped) &&
        `Terrain3D's importer keeps Import Position within ±${MOST_POSITION}. Use a smaller extent, or call import_images from a script.`,
    ],
  };
}

export const godot: Engine = {
  formats: ['exr', 'r16'],
  tileStep: REGION,
  paint: { map: 'splat', settings: (materials) => ({ 'Splat Channels': materials.join(', ') }) },
  objectPosition: ({ west, north }) =>
    `X = ${less('x', west)}, Y = y, Z = ${less('z', north)}, with X and Z from the land's north-west corner`,
  settings(map) {
    const { column, row, columns, rows, spacing, range, whole } = map;
    // It holds the spacing in float32.
    const placings = [columns, rows].map((side, axis) => place(whole[axis], side, Math.fround(tidy(spacing))));
    const position = [column, row].map((vertex, axis) => placings[axis].positionOf(vertex));
    const { notes, warnings } = advise(map, placings);
    return {
      'Vertex Spacing': tidy(spacing),
      ...((isTile(map) || position.some(Boolean)) && { 'Import Position': position.join(', ') }),
      'Import Scale': 1,
      'Height Offset': 0,
      ...(range && { 'R16 Range': range.map(tidy).join(', '), 'R16 Size': `${columns}, ${rows}` }),
      ...saying('Note', ...notes),
      ...saying('Warning', ...warnings),
    };
  },
};
