// The part of a grid that one round of passes computes. src/gpu/grid/tiles.ts lays these out.
// Indices count from the halo vertex before the whole grid's first, so they are never negative. Sums are computed in
// square blocks, which are aligned to those indices.

const LANES = vec4u(0, 1, 2, 3);

struct Tile {
  first: vec2u,     // index of the first sum
  blocks: vec2u,
  inset: vec2u,     // where the first vertex to output lies among the sums
  size: vec2u,      // vertices to output
  corner: vec2f,    // the first of them, in spacings from the grid's centre
  outputStart: u32, // its place in the part of an output that is bound
  firstVertex: u32, // and in the whole of one
  outputStride: u32,
  planeLength: u32, // of the checkpoints
  spacing: f32,
  productsPerBlock: u32,
}

// What one dispatch covers: some jobs, products or layers, or a stage. The sums have several sheets of one number a
// vertex. It reads the ground beneath from one, unless that is NO_SHEET, and writes to another or the same.
struct Run { first: u32, end: u32, base: f32, beneath: u32, result: u32, mask: u32, stage: u32 }

// One product of a row of the factors and a weight for each row of a block. `live` is 0 if every weight is 0.
struct Product { factorRow: u32, live: u32, upper: vec4f, lower: vec4f }

// Some of a term's lattice rows, one of its products, or some cells of its table. Its factors start at `factorRow`.
struct Job { term: u32, factorRow: u32, first: u32, count: u32 }

@group(1) @binding(0) var<uniform> tile: Tile;
@group(1) @binding(1) var<uniform> run: Run;

// Where a sheet starts, in fours.
fn sheetStart(sheet: u32) -> u32 { return sheet * 2 * tile.blocks.x * BLOCK * tile.blocks.y; }

// Passes number their work row by row along one axis, so that a thin grid still fills its workgroups.
fn columnAndRow(number: u32, columns: u32) -> vec2u {
  let row = number / columns;
  return vec2u(number - row * columns, row);
}
