// A grid normal in four bytes, as snorm16x2: its x and z, scaled so that |x| + y + |z| = 1.

fn packNormal(normal: vec3f) -> u32 {
  return pack2x16snorm(normal.xz / (abs(normal.x) + normal.y + abs(normal.z)));
}
