// Applies the overlays first..end of a stage, in each block those that can reach it.
#include "grid/tile"
#include "field/layers"

@group(1) @binding(2) var<storage, read_write> sums: array<f32>;

// The plan has gated them already.
fn weigh(band: f32, probe: Probe, summed: bool) -> vec2f { return vec2f(1); }

@compute @workgroup_size(BLOCK, BLOCK)
fn main(@builtin(workgroup_id) block: vec3u, @builtin(global_invocation_id) id: vec3u) {
  let near = nearTo(stages[run.stage], tile.first + BLOCK * block.xy, vec2f(f32(BLOCK - 1) / 2));
  var at = near.list;
  if (lookups[at] >= run.end && run.beneath == run.result) { return; }
  var probe: Probe;
  probe.index = vec3u(tile.first.x + id.x, 0, tile.first.y + id.y);
  let vertex = id.y * BLOCK * tile.blocks.x + id.x;
  var ground = sums[4 * sheetStart(run.beneath) + vertex];
  while (lookups[at] < run.end) {
    let index = lookups[at];
    if (index >= run.first && reaches(near, index)) {
      // The first may have had its value summed in a sheet of its own.
      var aside = 0.0;
      if (index == run.first && run.mask != NO_SHEET) { aside = sums[4 * sheetStart(run.mask) + vertex]; }
      ground = overlaid(layers[index], Heights(ground * ONE, ground * ONE), aside, probe)[0].w;
    }
    at++;
  }
  sums[4 * sheetStart(run.result) + vertex] = ground;
}
