// The twin of src/field/curve.ts. Heights come with their gradients, as (∂/∂x, ∂/∂y, ∂/∂z, value).
#include "noise/ease"

fn throughKnots(height: vec4f) -> vec4f {
  if (curve.knotCount == 0) { return height; }
  var next = 1u;
  while (next + 1 < curve.knotCount && curve.knots[next].x <= height.w) { next++; }
  let low = curve.knots[next - 1];
  let high = curve.knots[next];
  let width = high.x - low.x;
  let inside = clamp(height.w, low.x, high.x);
  let t = (inside - low.x) / width;
  let rise = high.y - low.y;
  let value = low.y + rise * t * t * (3 - 2 * t) + width * t * (1 - t) * (low.z * (1 - t) - high.z * t);
  let slope = 6 * t * (1 - t) * rise / width + low.z * (1 - t) * (1 - 3 * t) + high.z * t * (3 * t - 2);
  return vec4f(slope * height.xyz, value + slope * (height.w - inside));
}

fn applyCurve(height: vec4f, terraceStrength: f32) -> vec4f {
  const QUINTIC = Noise();
  let bent = throughKnots(height);
  let fraction = fract(bent.wwww / curve.terraceStep);
  let eased = ease(QUINTIC, fraction);
  let lift = curve.terraceStep * (ease(QUINTIC, eased) - fraction).x;
  let rate = (easeSlope(QUINTIC, eased) * easeSlope(QUINTIC, fraction)).x - 1;
  return bent + terraceStrength * vec4f(rate * bent.xyz, lift);
}
