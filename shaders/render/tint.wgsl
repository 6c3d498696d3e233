// Lays a map of weights over the ground that the depth buffer holds, so that hills hide it as they hide the ground.
#include "render/view"
#include "render/depths"

// src/render/tint.ts writes this.
struct TintPlacement {
  corner: vec2f,  // of the first weight, from the eye
  spacing: f32,
  side: u32,
}

@group(2) @binding(0) var<uniform> tint: TintPlacement;
@group(2) @binding(1) var<storage> weights: array<f32>;

const TINT = vec3f(1, 0.2, 0.55);
const OPACITY = 0.55;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f { return pictureCorner(index); }

@fragment
fn fragment(@builtin(position) clip: vec4f) -> @location(0) vec4f {
  let stored = textureLoad(depths, vec2u(clip.xy), 0);
  let position = rayThrough(clip.xy) * view.near / max(stored, 1e-20);
  // Behind the block that a grid sits on, the depth buffer holds the ground's underside.
  let underside = cross(dpdy(position), dpdx(position)).y < 0;
  let place = (position.xz - tint.corner) / tint.spacing;
  let last = f32(tint.side - 1);
  if (stored == 0 || underside || any(place < vec2f()) || any(place > vec2f(last))) { discard; }

  let cell = min(floor(place), vec2f(last - 1));
  let first = u32(cell.y) * tint.side + u32(cell.x);
  let left = vec2f(weights[first], weights[first + tint.side]);
  let right = vec2f(weights[first + 1], weights[first + tint.side + 1]);
  let rows = mix(left, right, place.x - cell.x);
  return vec4f(TINT, OPACITY * saturate(abs(mix(rows.x, rows.y, place.y - cell.y))));
}
