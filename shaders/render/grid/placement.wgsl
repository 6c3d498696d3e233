// Where a grid lies. src/render/grid/surface.ts writes it.

struct GridPlacement {
  corner: vec3f,      // the first vertex at height 0, relative to the eye
  spacing: f32,
  size: vec2u,
  planeLength: u32,   // of its checkpoints
  floor: f32,         // the height of the block's base, relative to the eye
}

@group(2) @binding(0) var<uniform> grid: GridPlacement;
