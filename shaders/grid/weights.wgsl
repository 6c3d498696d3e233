// Separable terms, second pass: their functions of z. For each row of blocks, which rows of the factors it needs, and
// their weights at its eight rows.
#include "grid/tile"
#include "field/source"

@group(1) @binding(2) var<storage> jobs: array<Job>;
@group(1) @binding(3) var<storage, read_write> products: array<Product>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let place = columnAndRow(id.x, run.end - run.first);
  if (place.y >= tile.blocks.y) { return; }
  let job = jobs[run.first + place.x];
  let term = terms[job.term];
  let top = tile.first.y + BLOCK * place.y;
  let upper = alongZ(term, top + LANES);
  let lower = alongZ(term, top + 4 + LANES);

  // A job with a count of 0 is padding, and keeps weights of 0.
  var found: Weights;
  if (job.count > 0 && term.source == SOURCE_{{source}}) { found = {{source}}Weights(term, upper, lower, job.first); }
  let weights = found.values * term.amplitude;
  let live = any(weights[0] != vec4f()) || any(weights[1] != vec4f());
  products[id.x] = Product(job.factorRow + found.row, u32(live), weights[0], weights[1]);
}
