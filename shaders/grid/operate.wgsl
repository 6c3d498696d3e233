// Puts the ground through a stage's operator, four vertices at a time.
#include "grid/tile"
#include "field/operator"

@group(1) @binding(2) var<storage, read_write> sums: array<vec4f>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= sheetStart(1)) { return; }
  let stage = stages[run.first];
  sums[sheetStart(run.result) + id.x] = operate(stage, sums[sheetStart(run.beneath) + id.x], vec4f(stage.weight)).heights;
}
