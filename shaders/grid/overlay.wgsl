// Applies the overlays first..end of a stage, at each vertex those that can reach it.
#include "grid/tile"
#include "field/layers"

@group(1) @binding(2) var<storage, read_write> sums: array<f32>;

// The plan has gated them already.
fn weigh(band: f32, probe: Probe, summed: bool) -> vec2f { return vec2f(1); }

@compute @workgroup_size(128)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let place = columnAndRow(id.x, BLOCK * tile.blocks.x);
  if (place.y >= BLOCK * tile.blocks.y) { return; }
  var probe: Probe;
  probe.index = vec3u(tile.first.x + place.x, 0, tile.first.y + place.y);
  var at = listAt(stages[run.stage], probe);
  if (lookups[at] >= run.end && run.beneath == run.result) { return; }
  var ground = sums[4 * sheetStart(run.beneath) + id.x];
  while (lookups[at] < run.end) {
    let index = lookups[at];
    if (index >= run.first) {
      // The first may have had its value summed in a sheet of its own.
      var aside = 0.0;
      if (index == run.first && run.mask != NO_SHEET) { aside = sums[4 * sheetStart(run.mask) + id.x]; }
      ground = overlaid(layers[index], Heights(ground * ONE, ground * ONE), aside, probe)[0].w;
    }
    at++;
  }
  sums[4 * sheetStart(run.result) + id.x] = ground;
}
