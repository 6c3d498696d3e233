// Adds the layers that gain nothing from tables, by evaluating them at every vertex.
#include "grid/tile"
#include "field/point"

@group(1) @binding(2) var<storage, read_write> sums: array<f32>;

@compute @workgroup_size(BLOCK, BLOCK)
fn main(@builtin(global_invocation_id) id: vec3u) {
  var height = 0.0;
  for (var index = run.first; index < run.end; index++) {
    let layer = layers[index];
    var sum = 0.0;
    var mask = layer.middle;
    for (var at = layer.first; at < layer.maskEnd; at++) {
      let term = terms[at];
      let value = term.amplitude * termAt(term, tile.first + id.xy, vec2f()).w;
      if (at < layer.end) { sum += value; } else { mask += value; }
    }
    height += sum * mask;
  }
  sums[id.y * BLOCK * tile.blocks.x + id.x] += height;
}
