// What a grid's gate left out of the geometry, continued in the shading. src/render/grid/detail.ts lists the layers.
#include "field/layers"

fn weigh(strength: Strength, probe: Probe, summed: bool) -> vec2f {
  return strength.amplitude + vec2f(0, strength.left * pixelGate(strength.band, probe.footprint));
}

// The slope of the missing height, per grid step. `footprint` is the pixel's size in grid steps.
fn detailSlope(layerCount: u32, index: vec2u, shift: vec2f, footprint: f32) -> vec2f {
  var probe: Probe;
  probe.index = vec3u(index.x, 0, index.y);
  probe.shift = vec3f(shift.x, 0, shift.y);
  probe.footprint = footprint;
  let heights = fieldAt(0, 0, layerCount, probe);
  return (heights[1] - heights[0]).xz;
}
