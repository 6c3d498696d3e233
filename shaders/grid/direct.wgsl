// Adds the layers that gain nothing from tables, by evaluating them at every vertex, and then applies the curve.
#include "grid/tile"
#include "field/layers"

@group(1) @binding(2) var<storage, read_write> sums: array<f32>;

fn weigh(strength: Strength, probe: Probe, summed: bool) -> vec2f { return vec2f(strength.amplitude); }

@compute @workgroup_size(BLOCK, BLOCK)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = id.y * BLOCK * tile.blocks.x + id.x;
  var probe: Probe;
  probe.index = vec3u(tile.first.x + id.x, 0, tile.first.y + id.y);
  sums[at] = fieldAt(sums[at], run.first, run.end, probe)[0].w;
}
