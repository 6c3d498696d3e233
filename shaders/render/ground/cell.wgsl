// Blends what a height field stores for the four corners of a cell.
#include "grid/bilinear"
#include "render/ground/shading"

@group(2) @binding(1) var<storage> normals: array<u32>;
@group(2) @binding(2) var<storage> shadows: array<u32>;
@group(2) @binding(3) var<storage> occlusions: array<f32>;

const FULL_LIGHT = vec3f(-1, -1, 1);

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

// The two shadows' heights, and the share of the sky that is open.
fn lightIn(cell: Cell) -> vec3f {
  var light = FULL_LIGHT;
  let at = cell.corners;
#if shadows
  let tops = mat4x2f(
    unpack2x16float(shadows[at.x]),
    unpack2x16float(shadows[at.y]),
    unpack2x16float(shadows[at.z]),
    unpack2x16float(shadows[at.w]),
  );
  light = vec3f(tops * cell.weights, 1);
#endif
#if occlusion
  light.z -= dot(vec4f(occlusions[at.x], occlusions[at.y], occlusions[at.z], occlusions[at.w]), cell.weights);
#endif
  return light;
}
