// A grid normal in four bytes, as snorm16x2: its x and z, scaled so that |x| + y + |z| = 1.

fn packNormal(normal: vec3f) -> u32 {
  return pack2x16snorm(normal.xz / (abs(normal.x) + normal.y + abs(normal.z)));
}

fn unpackNormal(stored: vec2f) -> vec3f {
  return normalize(vec3f(stored.x, max(1 - abs(stored.x) - abs(stored.y), 0), stored.y));
}
