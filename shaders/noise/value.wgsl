#include "noise/hash"

fn valueCorners(key: u32, x: vec4u, y: u32, z: vec4u) -> Corners {
  let top = bitcast<vec4i>(hashPoints(key, x, y, z) & vec4u(0xffffff00));
  return Corners(vec4f(top) * 0x1p-31, vec4f(), vec4f(), vec4f());
}
