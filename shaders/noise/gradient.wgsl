#include "noise/hash"

fn gradientCorners(key: u32, x: vec4u, y: u32, z: vec4u) -> Corners {
  let hash = hashPoints(key, x, y, z);
  let gx = topTen(hash);
  let gy = topTen(hash * 0x400);
  let gz = topTen(hash * 0x100000);
  let scale = 2 / sqrt(3.0) * inverseSqrt(gx * gx + gy * gy + gz * gz);
  return Corners(vec4f(), gx * scale, gy * scale, gz * scale);
}
