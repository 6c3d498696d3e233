// Light is added in linear units, compressed by `toneMap`, and encoded for the display last.

fn fromDisplay(color: vec3f) -> vec3f { return pow(max(color, vec3f()), vec3f(2.2)); }

// Linear through the mid-tones, with a slight toe, and a shoulder that reaches white at about 4.
fn toneMap(light: vec3f) -> vec3f {
  let toed = light * light * 1.06 / (light + 0.02);
  return 1.015 * toed * inverseSqrt(0.55 + toed * toed);
}

// Half a level of dither keeps gradients from banding.
fn toDisplay(color: vec3f, pixel: vec2f) -> vec4f {
  let dither = (fract(dot(pixel, vec2f(0.7548777, 0.5698403))) - 0.5) / 256;
  return vec4f(pow(saturate(color), vec3f(1 / 2.2)) + dither, 1);
}

// For measured values: dark violet at 0, through red and orange, to pale yellow at 1.
fn heatColor(level: f32) -> vec3f {
  var color = vec3f(0.07, 0.04, 0.22);
  color = mix(color, vec3f(0.62, 0.16, 0.42), saturate(3 * level));
  color = mix(color, vec3f(0.97, 0.52, 0.13), saturate(3 * level - 1));
  return fromDisplay(mix(color, vec3f(0.99, 0.97, 0.68), saturate(3 * level - 2)));
}

const BACKDROP = vec3f(0.004, 0.007, 0.018);
