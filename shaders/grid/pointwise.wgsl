// Adds the layers that gain nothing from factors or tables, by evaluating them at every vertex.
#include "grid/tile"
#include "field/layers"

@group(1) @binding(2) var<storage, read_write> sums: array<f32>;

// The plan has gated them already.
fn weigh(band: f32, probe: Probe, summed: bool) -> vec2f { return vec2f(1); }

@compute @workgroup_size(128)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let place = columnAndRow(id.x, BLOCK * tile.blocks.x);
  if (place.y >= BLOCK * tile.blocks.y) { return; }
  var ground = 0.0;
  if (run.beneath != NO_SHEET) { ground = sums[4 * sheetStart(run.beneath) + id.x]; }
  var probe: Probe;
  probe.index = vec3u(tile.first.x + place.x, 0, tile.first.y + place.y);
  sums[4 * sheetStart(run.result) + id.x] = ground + sumAt(run.first, run.end, probe)[0].w;
}
