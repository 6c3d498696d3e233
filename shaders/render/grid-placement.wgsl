// Where a grid lies and how it is coloured. src/render/grid-surface.ts writes it.

struct Placement {
  corner: vec3f,     // the first vertex at height 0, relative to the eye
  spacing: f32,
  size: vec2u,
  low: f32,          // the heights that the palette spans
  high: f32,
  eyeHeight: f32,
  detailLayers: u32,
  longestDetail: f32, // in grid steps
}

@group(2) @binding(0) var<uniform> grid: Placement;
