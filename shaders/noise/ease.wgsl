struct Noise {
  kind: u32,   // NOISE_ and its name
  key: u32,    // a hash key, or where a permutation starts in `lookups`
  cubic: u32,  // 1 for the cubic ease, 0 for the quintic
  sloped: u32, // 1 where corners carry gradients
  repeat: vec2u, // see noise/wrap.wgsl
}

// Both eases are written about the cell's middle, where float32 loses less than in powers of the fraction.
fn easeFromMiddle(noise: Noise, u: vec4f) -> vec4f {
  let c = select(vec3f(1.875, -5, 6), vec3f(1.5, -2, 0), noise.cubic != 0);
  let s = u * u;
  return u * (c.x + s * (c.y + s * c.z));
}

fn ease(noise: Noise, fraction: vec4f) -> vec4f { return 0.5 + easeFromMiddle(noise, fraction - 0.5); }

fn easeSlope(noise: Noise, fraction: vec4f) -> vec4f {
  let c = select(vec2f(0, 30), vec2f(6, 0), noise.cubic != 0);
  let bump = fraction * (1 - fraction);
  return bump * (c.x + c.y * bump);
}
