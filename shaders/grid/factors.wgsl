// Separable terms, first pass: their functions of x. An invocation takes four columns of a job's rows.
#include "grid/tile"
#include "field/source"

@group(1) @binding(2) var<storage> jobs: array<Job>;
@group(1) @binding(3) var<storage, read_write> factors: array<vec4f>;

var<private> firstFactor: u32;
var<private> perRow: u32;

// `row` counts from the term's first.
fn storeFactor(row: u32, values: vec4f) { factors[firstFactor + row * perRow] = values; }

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  perRow = 2 * tile.blocks.x;
  let place = columnAndRow(id.x, perRow);
  if (run.first + place.y >= run.end) { return; }
  let job = jobs[run.first + place.y];
  let term = terms[job.term];
  let x = alongX(term, tile.first.x + 4 * place.x + LANES);
  firstFactor = job.factorRow * perRow + place.x;
  if (term.source == SOURCE_{{source}}) { {{source}}Factors(term, x, job); }
}
