// Pass 3: sums = weights × table, a banded matrix product. An invocation keeps an 8 × 8 block in registers and adds
// four products a round, so each number that it loads is used eight times. It knows nothing of waves or noise.
#include "grid/tile"

@group(1) @binding(2) var<storage> products: array<Product>;
@group(1) @binding(3) var<storage> table: array<vec4f>;
// The sums, then as many values of the current mask.
@group(1) @binding(4) var<storage, read_write> sums: array<vec4f>;

fn output(at: u32, value: vec4f) {
  let maskStart = 2 * tile.blocks.x * BLOCK * tile.blocks.y;
#if masked
  sums[at] += value * sums[maskStart + at];
#else
  sums[run.toMask * maskStart + at] = run.base + value;
#endif
}

// Each column of the matrix is four neighbours in one row of the grid.
fn outputQuarter(at: u32, stride: u32, quarter: mat4x4f) {
  output(at, quarter[0]);
  output(at + stride, quarter[1]);
  output(at + 2 * stride, quarter[2]);
  output(at + 3 * stride, quarter[3]);
}

@compute @workgroup_size(32)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
  if (id.x >= tile.blocks.x) { return; }
  let stride = 2 * tile.blocks.x;
  var upperLeft: mat4x4f;
  var upperRight: mat4x4f;
  var lowerLeft: mat4x4f;
  var lowerRight: mat4x4f;
  var next = group.y * tile.productsPerBlock + run.first;
  let end = next + run.end - run.first;
  loop {
    let a = products[next];
    let b = products[next + 1];
    let c = products[next + 2];
    let d = products[next + 3];
    let at = vec4u(a.tableRow, b.tableRow, c.tableRow, d.tableRow) * stride + 2 * id.x;
    let left = mat4x4f(table[at.x], table[at.y], table[at.z], table[at.w]);
    let right = mat4x4f(table[at.x + 1], table[at.y + 1], table[at.z + 1], table[at.w + 1]);
    let upper = transpose(mat4x4f(a.upper, b.upper, c.upper, d.upper));
    let lower = transpose(mat4x4f(a.lower, b.lower, c.lower, d.lower));
    upperLeft += left * upper;
    upperRight += right * upper;
    lowerLeft += left * lower;
    lowerRight += right * lower;
    continuing {
      next += 4;
      break if next >= end;
    }
  }
  let top = BLOCK * group.y * stride + 2 * id.x;
  outputQuarter(top, stride, upperLeft);
  outputQuarter(top + 1, stride, upperRight);
  outputQuarter(top + 4 * stride, stride, lowerLeft);
  outputQuarter(top + 4 * stride + 1, stride, lowerRight);
}
