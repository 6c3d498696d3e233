#include "noise/hash"

// The top ten bits, as an odd multiple of ½ from −511.5 to 511.5.
fn topTen(word: vec4u) -> vec4f {
  return vec4f(bitcast<vec4i>(word & vec4u(0xffc00000))) * 0x1p-22 + 0.5;
}

fn gradientCorners(key: u32, x: vec4u, y: u32, z: vec4u) -> Corners {
  let hash = hashPoints(key, x, y, z);
  let gx = topTen(hash);
  let gy = topTen(hash * 0x400);
  let gz = topTen(hash * 0x100000);
  let scale = 2 / sqrt(3.0) * inverseSqrt(gx * gx + gy * gy + gz * gz);
  return Corners(vec4f(), gx * scale, gy * scale, gz * scale);
}
