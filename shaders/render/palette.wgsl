#include "render/light"

// Deep blue at 0 to white at 1.
fn heightColor(level: f32) -> vec3f {
  var color = vec3f(0.04, 0.11, 0.36);
  color = mix(color, vec3f(0.16, 0.36, 0.68), saturate(level / 0.3));
  color = mix(color, vec3f(0.58, 0.77, 0.92), saturate((level - 0.3) / 0.3));
  return fromDisplay(mix(color, vec3f(1), saturate((level - 0.6) / 0.3)));
}

// For measured values: dark violet at 0, through red and orange, to pale yellow at 1.
fn heatColor(level: f32) -> vec3f {
  var color = vec3f(0.07, 0.04, 0.22);
  color = mix(color, vec3f(0.62, 0.16, 0.42), saturate(3 * level));
  color = mix(color, vec3f(0.97, 0.52, 0.13), saturate(3 * level - 1));
  return fromDisplay(mix(color, vec3f(0.99, 0.97, 0.68), saturate(3 * level - 2)));
}
