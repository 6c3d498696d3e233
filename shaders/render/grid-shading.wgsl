// What is at a point of a grid: its normals, blended across the cell, and the octaves that the gate left out.
#include "grid/packed-normal"
#include "render/detail"
#include "render/grid-placement"
#include "render/ground"

@group(2) @binding(1) var<storage> normals: array<u32>;
@group(2) @binding(2) var<storage> errors: array<f32>;

fn slopeOf(vertex: u32) -> vec2f {
  let normal = unpackNormal(unpack2x16snorm(normals[vertex]));
  return -normal.xz / max(normal.y, 1e-4);
}

fn groundAt(position: vec3f) -> Ground {
  let place = (position.xz - grid.corner.xz) / grid.spacing;
  let cell = vec2u(clamp(place, vec2f(), vec2f(grid.size - 2)));
  let within = saturate(place - vec2f(cell));
  let corners = cell.y * grid.size.x + cell.x + vec4u(0, 1, grid.size.x, grid.size.x + 1);
  let weights = vec2f(1 - within.x, within.x).xyxy * vec2f(1 - within.y, within.y).xxyy;

  var ground: Ground;
  ground.place = place;
  ground.spacing = grid.spacing;
  ground.level = (position.y + grid.eyeHeight - grid.low) / (grid.high - grid.low);
  ground.meshSlope = mat4x2f(slopeOf(corners.x), slopeOf(corners.y), slopeOf(corners.z), slopeOf(corners.w)) * weights;
  ground.slope = ground.meshSlope;
  ground.footprint = footprintAt(position, normalOf(ground.meshSlope)) / grid.spacing;
#if detail
  let layerCount = select(0, grid.detailLayers, pixelGate(grid.longestDetail, ground.footprint) > 0);
  ground.slope += detailSlope(layerCount, cell + 1, within, ground.footprint) / grid.spacing;
#endif
#if error
  ground.error = errors[corners[u32(round(within.x) + 2 * round(within.y))]];
#endif
  return ground;
}
