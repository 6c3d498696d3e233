// Light is added in linear units, and encoded for the display last.
#include "render/view"

fn fromDisplay(color: vec3f) -> vec3f { return pow(color, vec3f(2.2)); }

// Half a level of dither keeps gradients from banding.
fn toDisplay(color: vec3f, pixel: vec2f) -> vec4f {
  let dither = (fract(dot(pixel, vec2f(0.7548777, 0.5698403))) - 0.5) / 256;
  return vec4f(pow(saturate(color), vec3f(1 / 2.2)) + dither, 1);
}

fn skyColor(direction: vec3f) -> vec3f {
  return mix(vec3f(0.004, 0.007, 0.018), vec3f(0.03, 0.06, 0.13), smoothstep(-0.8, 0.1, direction.y));
}

fn shade(albedo: vec3f, normal: vec3f, position: vec3f) -> vec3f {
  let sun = vec3f(1.25, 1.12, 0.95) * saturate(dot(normal, view.sun));
  let sky = vec3f(0.16, 0.23, 0.38) * (0.5 + 0.5 * normal.y);
  return mix(skyColor(normalize(position)), albedo * (sun + sky), exp(-view.hazeRate * length(position)));
}
