// What every draw of a frame shares. Positions are relative to the eye.

// src/render/renderer.ts writes this.
struct View {
  projection: mat4x4f,
  topLeft: vec3f,    // the ray through the picture's corner, reaching unit depth
  perPixelX: vec3f,  // how that ray changes from pixel to pixel
  near: f32,
  perPixelY: vec3f,
}

// src/render/look-uniform.ts writes this. Colours are linear, except those of the palette and the materials.
struct Look {
  stops: array<vec4f, PALETTE_STOPS>, // colour and level
  materials: array<vec4f, MOST_MATERIALS>, // colour and surface; with none, the surfaces of the stops and the cliff
  cliff: vec3f,
  cliffSlope: f32,        // in degrees
  sun: vec3f,             // towards it
  darkening: f32,
  sunlight: vec3f,
  gloss: f32,
  zenith: vec3f,
  strata: f32,
  horizon: vec3f,
  glow: f32,              // of the sky around the sun
  nadir: vec3f,
  mottle: f32,
  skylight: vec3f,
  clouds: f32,
  rock: vec3f,            // of the block under a grid
  materialCount: u32,
  waterColor: vec3f,
  waterHeight: f32,
  patternOrigin: vec2f,   // the eye, in pattern cells, wrapped
  patternSize: f32,       // of one such cell
  ripplePhase: f32,
  low: f32,               // the height of level 0
  span: f32,              // from there to level 1
  hazeRate: f32,          // per unit of distance
  perReach: f32,          // 1 / the distance at which endless ground stops, or 0
  riverOrigin: vec2f,     // the eye, in an erosion's cells, wrapped
  riverCell: f32,
  riverDepth: f32,        // of water that is a cell or more from its shore
  riverPhase: f32,        // in turns
  eyeHeight: f32,
  brightSide: vec2f,      // of the sky, and by how much
  fill: f32,              // the share of the sun's light that land throws into its shadows
  grainOrigin: vec3f,     // the eye, wrapped
  grainPixel: f32,        // a pixel this wide shows no fine ground
}

@group(1) @binding(0) var<uniform> view: View;
@group(1) @binding(1) var<uniform> look: Look;

fn rayThrough(pixel: vec2f) -> vec3f {
  return view.topLeft + pixel.x * view.perPixelX + pixel.y * view.perPixelY;
}

// A slanted pixel covers a long, thin patch. This is the side of a square of that area.
fn footprintAt(position: vec3f, normal: vec3f) -> f32 {
  return length(position) * length(view.perPixelX) * inverseSqrt(max(abs(dot(normalize(position), normal)), 0.02));
}

// One triangle over the whole picture, at infinite distance.
fn pictureCorner(index: u32) -> vec4f {
  return vec4f(vec2f(vec2u(index & 1, index >> 1)) * 4 - 1, 0, 1);
}
