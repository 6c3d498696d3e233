// float32x3 has no array type in WGSL, since vec3f is padded to 16 bytes.
struct Vector { x: f32, y: f32, z: f32 }
