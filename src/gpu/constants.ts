// Numbers that shaders share with the code that feeds them. A shader that names one has it declared, as a u32.
import { limits } from '../recipe/limits.js';

/** As many as the 64 KiB of a uniform buffer hold. A grid may split each of a recipe's layers in two. */
export const MOST_LAYERS = 1024;
export const MOST_STAGES = limits.layers + 2;
/** Ends a list of overlays. */
export const LIST_END = 2 ** 32 - 1;
/** The side of each layer of the texture that holds rasters. */
export const SAMPLES_SIDE = 2048;
export const PALETTE_STOPS = limits.paletteStops;
export const MOST_MATERIALS = limits.materials;
/** The coarsest cell of fine ground's noises, in metres. */
export const GRAIN_CELL = 24;

/** Vertices along the side of a block of a grid's sums. */
export const BLOCK = 8;
/** Rows that one invocation of the output pass walks down. */
export const STRIP_ROWS = 16;
/** Lattice cells that one workgroup of the table pass fills. */
export const CELLS_PER_JOB = 64;
/** In place of a sheet of the sums, and of a plane of the checkpoints. */
export const NO_SHEET = 255;
export const NO_PLANE = 255;

/** Cells along the side of a chunk that a grid is drawn in. */
export const CHUNK_CELLS = 64;
/**
 * A chunk's vertex (column, row) has the index row × this + column. Cells are listed row by row in bands of 8 vertices,
 * so two rows of a band fit a vertex cache of 16, and never collide in one that is mapped by an index's low six bits.
 */
export const INDICES_PER_ROW = 72;

/** Levels of a clipmap. More would overflow the indices. */
export const MOST_LEVELS = 20;
/** How many cells a clipmap's occlusion looks across. */
export const OCCLUSION_REACH = 3;
/** The ground around a flight's eye is cut into wedges, and those into rings that each end twice as far as they start. */
export const WEDGES = 256;
/** The rings inside the outer half of the finest level. */
export const INNER_RINGS = 3;
/** Lines across each wedge, in one ring. */
export const LINES = 8;

/** A forest's levels of detail: three meshes, and a card. */
export const FOREST_LEVELS = 4;
export const MOST_RULES = limits.scatterRules;
export const { stands: MOST_STANDS, covers: MOST_COVERS } = limits.forest;
