// Where a mesh lies, and how it is lit. src/render/mesh/scene.ts writes it.

struct MeshPlacement {
  toShadow: mat4x4f,      // from the mesh's own positions to the sun's clip space
  toCloseShadow: mat4x4f, // the same for the second map, which holds only what is near the eye
  origin: vec3f,          // relative to the eye
  shadowStep: f32,        // how far off the surface its shadow is looked up
  closeShadowStep: f32,   // 0 if there is no second map
  relief: f32,            // the displacement that the palette spans, either way
  radius: f32,
  dust: f32,
  openness: f32,          // 0 where nothing lights the shadows
}

@group(2) @binding(0) var<uniform> mesh: MeshPlacement;
