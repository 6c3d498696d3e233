// Separable terms, third pass: weights × factors, a banded matrix product. An invocation keeps an 8 × 8 block in
// registers and adds four products a round, so each number that it loads is used eight times.
#include "grid/tile"

@group(1) @binding(2) var<storage> products: array<Product>;
@group(1) @binding(3) var<storage> factors: array<mat2x4f>; // a column for each half of a block
@group(1) @binding(4) var<storage, read_write> sums: array<vec4f>;

fn output(at: u32, value: vec4f) {
#if adds
  var ground = value;
  if (run.mask != NO_SHEET) { ground *= sums[sheetStart(run.mask) + at]; }
  if (run.beneath != NO_SHEET) { ground += sums[sheetStart(run.beneath) + at]; }
  sums[sheetStart(run.result) + at] = ground;
#else
  sums[sheetStart(run.result) + at] = run.base + value;
#endif
}

// Four columns of a block. Each column of a matrix is four neighbours in one row of the grid.
struct Half { upper: mat4x4f, lower: mat4x4f }

// The functions have a column for each of four products, and the weights have a row.
fn added(half: Half, functions: mat4x4f, upper: mat4x4f, lower: mat4x4f) -> Half {
  return Half(half.upper + functions * upper, half.lower + functions * lower);
}

fn outputRows(at: u32, stride: u32, rows: mat4x4f) {
  output(at, rows[0]);
  output(at + stride, rows[1]);
  output(at + 2 * stride, rows[2]);
  output(at + 3 * stride, rows[3]);
}

fn outputHalf(at: u32, stride: u32, half: Half) {
  outputRows(at, stride, half.upper);
  outputRows(at + 4 * stride, stride, half.lower);
}

// The list has first the products that few blocks need, so most blocks can start a round or more later.
fn firstLiveRound(first: u32, end: u32) -> u32 {
  var at = first;
  while (at + 1 < end && products[at].live == 0) { at++; }
  return at & ~3u;
}

@compute @workgroup_size(32)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let stride = 2 * tile.blocks.x;
  let across = tile.blocks.x;
  let place = columnAndRow(id.x, across);
  if (place.y >= tile.blocks.y) { return; }
  var halves: array<Half, 2>;
  let start = place.y * tile.productsPerBlock;
  let end = start + run.end;
  var next = firstLiveRound(start + run.first, end);
  loop {
    let a = products[next];
    let b = products[next + 1];
    let c = products[next + 2];
    let d = products[next + 3];
    let at = vec4u(a.factorRow, b.factorRow, c.factorRow, d.factorRow) * across + place.x;
    let rows = array(factors[at.x], factors[at.y], factors[at.z], factors[at.w]);
    let upper = transpose(mat4x4f(a.upper, b.upper, c.upper, d.upper));
    let lower = transpose(mat4x4f(a.lower, b.lower, c.lower, d.lower));
    halves[0] = added(halves[0], mat4x4f(rows[0][0], rows[1][0], rows[2][0], rows[3][0]), upper, lower);
    halves[1] = added(halves[1], mat4x4f(rows[0][1], rows[1][1], rows[2][1], rows[3][1]), upper, lower);
    next += 4;
    if (next >= end) { break; }
  }
  let top = BLOCK * place.y * stride + 2 * place.x;
  outputHalf(top, stride, halves[0]);
  outputHalf(top + 1, stride, halves[1]);
}
