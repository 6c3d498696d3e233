// A grid is drawn in square chunks. Level l of a chunk joins every 2ˡ-th vertex: see src/render/chunk-indices.ts.
// Chunks that reach past the grid's last row or column are clamped to it.

struct ChunkBounds {
  errors: vec4f, // how far levels 1 to 4 stray from level 0, vertically, at most
  low: f32,
  high: f32,
}
