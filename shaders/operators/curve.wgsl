// The twin of src/operators/curve.ts. Its operands are the terraces' step and strength, how many follow, and the pieces.
#include "noise/ease"

fn curveOf(operands: u32, heights: vec4f, weights: vec4f) -> Mapped {
  let first = operands + 3;
  let end = first + u32(operand(operands + 2));
  var t: vec4f;
  var perWidth: vec4f;
  var c: mat4x4f;
  var at = first;
  loop {
    let start = operand(at);
    let within = (heights >= vec4f(start)) | vec4<bool>(at == first);
    perWidth = select(perWidth, vec4f(operand(at + 1)), within);
    t = select(t, heights - start, within);
    c = mat4x4f(
      select(c[0], vec4f(operand(at + 2)), within),
      select(c[1], vec4f(operand(at + 3)), within),
      select(c[2], vec4f(operand(at + 4)), within),
      select(c[3], vec4f(operand(at + 5)), within),
    );
    at += 6;
    if (at >= end || !any(within)) { break; }
  }
  t *= perWidth;
  var bent = Mapped(c[0] + t * (c[1] + t * (c[2] + t * c[3])), perWidth * (c[1] + t * (2 * c[2] + t * 3 * c[3])));

  let strength = operand(operands + 1);
  if (strength > 0) {
    const QUINTIC = Noise();
    let step = operand(operands);
    let fraction = fract(bent.heights / step);
    let eased = ease(QUINTIC, fraction);
    bent.heights += weights * strength * step * (ease(QUINTIC, eased) - fraction);
    bent.rates *= 1 + weights * strength * (easeSlope(QUINTIC, eased) * easeSlope(QUINTIC, fraction) - 1);
  }
  return bent;
}
