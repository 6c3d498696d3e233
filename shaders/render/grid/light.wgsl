// The height field that a light pass works on. src/render/grid/light.ts writes these.

struct Lighting {
  size: vec2u,
  spacing: f32,
  major: u32,    // the axis, 0 for x and 1 for z, that the sun's rays run more along
  sideways: f32, // how far they move along the other for each step
  backwards: u32,// 1 where they run towards index 0
  fall: vec2f,   // how far the rays of the sun's upper and lower edge fall in a step, in spacings
}

@group(1) @binding(0) var<uniform> lighting: Lighting;
@group(1) @binding(1) var<storage> heights: array<f32>;
// The shadows or the occlusions of render/ground/light.wgsl.
@group(1) @binding(2) var<storage, read_write> results: array<u32>;

// In spacings. The border continues outwards.
fn heightAt(vertex: vec2i) -> f32 {
  let held = vec2u(clamp(vertex, vec2i(), vec2i(lighting.size) - 1));
  return heights[held.y * lighting.size.x + held.x] / lighting.spacing;
}
