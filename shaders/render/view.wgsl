// What every draw of a frame shares. src/render/renderer.ts writes it. Positions are relative to the eye.

struct View {
  projection: mat4x4f,
  topLeft: vec3f,    // the ray through the picture's corner, reaching unit depth
  perPixelX: vec3f,  // how that ray changes from pixel to pixel
  near: f32,
  perPixelY: vec3f,
  hazeRate: f32,     // per unit of distance
  sun: vec3f,        // towards the sun
}

@group(1) @binding(0) var<uniform> view: View;

fn rayThrough(pixel: vec2f) -> vec3f {
  return view.topLeft + pixel.x * view.perPixelX + pixel.y * view.perPixelY;
}

// One triangle over the whole picture, at infinite distance.
fn pictureCorner(index: u32) -> vec4f {
  return vec4f(vec2f(vec2u(index & 1, index >> 1)) * 4 - 1, 0, 1);
}
