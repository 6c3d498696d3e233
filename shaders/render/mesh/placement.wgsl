// Where a mesh lies. src/render/mesh/scene.ts writes it.

struct MeshPlacement {
  toShadow: mat4x4f, // from the mesh's own positions to the sun's clip space
  origin: vec3f,     // relative to the eye
  shadowTexel: f32,  // its size in the world
  relief: f32,       // the displacement that the palette spans, either way
}

@group(2) @binding(0) var<uniform> mesh: MeshPlacement;
