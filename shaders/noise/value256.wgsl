#include "noise/permute"

fn value256Corners(table: u32, x: vec4u, y: u32, z: vec4u) -> Corners {
  return Corners(vec4f(permutePoints(table, x, y, z)) * (2.0 / 255) - 1, vec4f(), vec4f(), vec4f());
}
