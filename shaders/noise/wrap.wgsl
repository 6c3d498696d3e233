// The twin of src/noise/wrap.ts, for four lattice points at a time.

struct LatticePoints { x: vec4u, z: vec4u }

#if wraps
// The steps are a matrix, row by row. Integers wrap, so the result is exact wherever it is small.
fn steppedBack(points: LatticePoints, steps: vec4i, first: vec4i, second: vec4i) -> LatticePoints {
  return LatticePoints(
    points.x - bitcast<vec4u>(steps.x * first + steps.y * second),
    points.z - bitcast<vec4u>(steps.z * first + steps.w * second),
  );
}

fn roughlyWrapped(points: LatticePoints, steps: vec4i, inverse: vec4f) -> LatticePoints {
  let x = vec4f(bitcast<vec4i>(points.x));
  let z = vec4f(bitcast<vec4i>(points.z));
  return steppedBack(points, steps, vec4i(round(inverse.x * x + inverse.y * z)), vec4i(round(inverse.z * x + inverse.w * z)));
}

// `repeat` is from `repeatWords`. The points are within 2³¹ cells of the origin, since a term's own origin is wrapped.
fn wrapped(repeat: vec2u, x: vec4u, z: vec4u) -> LatticePoints {
  let steps = bitcast<vec4i>(repeat.xxyy << vec4u(0, 16, 0, 16)) >> vec4u(16);
  let area = steps.x * steps.w - steps.y * steps.z;
  let adjugate = steps.wyzx * vec4i(1, -1, -1, 1);
  let inverse = vec4f(adjugate) / f32(max(area, 1));
  let near = roughlyWrapped(roughlyWrapped(LatticePoints(x, z), steps, inverse), steps, inverse);
  // Float32 may leave a point just over a border, so integers settle that.
  let first = 2 * (adjugate.x * bitcast<vec4i>(near.x) + adjugate.y * bitcast<vec4i>(near.z));
  let second = 2 * (adjugate.z * bitcast<vec4i>(near.x) + adjugate.w * bitcast<vec4i>(near.z));
  let border = vec4i(area);
  return steppedBack(near, steps, vec4i(first >= border) - vec4i(first < -border), vec4i(second >= border) - vec4i(second < -border));
}
#else
fn wrapped(repeat: vec2u, x: vec4u, z: vec4u) -> LatticePoints { return LatticePoints(x, z); }
#endif
