// Shadows and occlusion, in the form of render/ground/light.wgsl. A vertex looks a short way through its own level, and
// takes what lies beyond from the next. So the result depends on the ground alone, and holds as the windows move.
#include "clipmap/patch"

// src/render/clipmap/light.ts writes this.
struct Sun {
  step: vec2f,  // towards the sun, with ±1 along the axis that it lies more along
  fall: vec2f,  // how far the rays of its upper and lower edge fall in a step, in spacings
  steps: f32,
  spacing: f32, // of the finest level
}

@group(1) @binding(1) var<uniform> sun: Sun;
@group(1) @binding(2) var<storage> heights: array<f32>;
@group(1) @binding(3) var<storage, read_write> shadows: array<u32>;
@group(1) @binding(4) var<storage, read_write> occlusions: array<f32>;

var<private> level: Level;

fn heightNear(vertex: vec2u, shift: vec2f) -> f32 {
  return heights[addressOf(level, vertex + bitcast<vec2u>(vec2i(shift)))];
}

// The heights of the two shadows at a vertex of the next level, or of its ground where that is higher.
fn coarserTops(at: u32, spacing: f32) -> vec2f {
  return heights[at] + 2 * spacing * max(unpack2x16float(shadows[at]), vec2f());
}

fn shadowsAt(vertex: vec2u, here: f32, spacing: f32) -> vec2f {
  let beyond = coarserCellNear(part.level, vertex, sun.step * sun.steps);
  let at = beyond.corners;
  let far = mat4x2f(coarserTops(at.x, spacing), coarserTops(at.y, spacing), coarserTops(at.z, spacing), coarserTops(at.w, spacing));
  var tops = select((far * beyond.weights - here) / spacing - sun.steps * sun.fall, vec2f(-1), part.level == clipmap.top);
  var steps = 1.0;
  loop {
    let shift = sun.step * steps;
    let height = mix(heightNear(vertex, floor(shift)), heightNear(vertex, ceil(shift)), dot(fract(shift), vec2f(1)));
    tops = max(tops, (height - here) / spacing - steps * sun.fall);
    // A crest matters less the further it is, so the stride grows.
    steps += floor(1 + steps / 4);
    if (steps > sun.steps) { break; }
  }
  return clamp(tops, vec2f(-1), vec2f(6e4));
}

// As in render/grid/occlusion.wgsl, but each level adds the hollows of one size to those of the levels above it.
fn occlusionAt(vertex: vec2u, here: f32, spacing: f32) -> f32 {
  const REACH = f32(OCCLUSION_REACH);
  const REACHES = mat4x2f(REACH, 0, 0, REACH, REACH - 1, REACH - 1, REACH - 1, 1 - REACH);
  let hollows = vec4f(
    heightNear(vertex, REACHES[0]) + heightNear(vertex, -REACHES[0]) - 2 * here,
    heightNear(vertex, REACHES[1]) + heightNear(vertex, -REACHES[1]) - 2 * here,
    heightNear(vertex, REACHES[2]) + heightNear(vertex, -REACHES[2]) - 2 * here,
    heightNear(vertex, REACHES[3]) + heightNear(vertex, -REACHES[3]) - 2 * here,
  ) / (REACH * spacing);
  let above = coarserCellNear(part.level, vertex, vec2f());
  let at = above.corners;
  let larger = dot(vec4f(occlusions[at.x], occlusions[at.y], occlusions[at.z], occlusions[at.w]), above.weights);
  let own = dot(hollows, inverseSqrt(1 + hollows * hollows)) / 18;
  return clamp(select(larger, 0.1, part.level == clipmap.top) + own, 0, 0.7);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (any(id.xy >= part.size)) { return; }
  let vertex = part.first + id.xy;
  level = levelAt(part.level);
  let at = addressOf(level, vertex);
  let spacing = sun.spacing * f32(1u << part.level);
#if shadows
  shadows[at] = pack2x16float(shadowsAt(vertex, heights[at], spacing));
#endif
#if occlusion
  occlusions[at] = occlusionAt(vertex, heights[at], spacing);
#endif
}
