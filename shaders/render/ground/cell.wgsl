// Blends what a height field stores for the four corners of a cell.
#include "grid/bilinear"
#include "render/ground/shading"

@group(2) @binding(1) var<storage> normals: array<u32>;
@group(2) @binding(2) var<storage> shadows: array<u32>;
@group(2) @binding(3) var<storage> occlusions: array<f32>;

fn cellAt(place: vec2f, size: vec2u) -> Cell {
  let index = vec2u(clamp(place, vec2f(), vec2f(size - 2)));
  return cellOf(index, saturate(place - vec2f(index)), index.y * size.x + index.x + vec4u(0, 1, size.x, size.x + 1));
}

fn slopeOf(normal: u32) -> vec2f {
  let stored = unpack2x16snorm(normal);
  return -stored / max(1 - abs(stored.x) - abs(stored.y), 1e-4);
}

// From the packed normals of the corners.
fn slopeAmong(corners: vec4u, cell: Cell) -> vec2f {
  return mat4x2f(slopeOf(corners.x), slopeOf(corners.y), slopeOf(corners.z), slopeOf(corners.w)) * cell.weights;
}

fn slopeIn(cell: Cell) -> vec2f {
  let at = cell.corners;
  return slopeAmong(vec4u(normals[at.x], normals[at.y], normals[at.z], normals[at.w]), cell);
}
