// The twin of src/noise/wrap.ts. Without `wraps`, every cell stays where it is.

struct LatticePoints { x: vec4u, z: vec4u }

// A cell that has been wrapped, and what it takes to wrap its neighbours.
struct Wrapped {
  cell: vec2u,
  steps: vec4i,   // the Repeat
  inverse: vec4i, // its inverse, in units of which `border` is a half
  border: i32,
}

#if wraps
// Integers wrap, so the result is exact wherever it is small.
fn timesMatrix(matrix: vec4i, column: vec2i) -> vec2i { return matrix.xz * column.x + matrix.yw * column.y; }

// `repeat` is from `repeatWords`. The cell is within 2³¹ of the origin, since a term's own origin is wrapped.
fn wrapCell(repeat: vec2u, cell: vec2u) -> Wrapped {
  let steps = bitcast<vec4i>(repeat.xxyy << vec4u(0, 16, 0, 16)) >> vec4u(16);
  let area = steps.x * steps.w - steps.y * steps.z;
  let inverse = steps.wyzx * vec4i(2, -2, -2, 2);
  let rough = mat2x2f(vec4f(inverse).xz, vec4f(inverse).yw) * (0.5 / f32(max(area, 1)));
  var near = bitcast<vec2i>(cell);
  near -= timesMatrix(steps, vec2i(round(rough * vec2f(near))));
  near -= timesMatrix(steps, vec2i(round(rough * vec2f(near))));
  // Float32 may leave it just over a border, so integers settle that.
  let place = timesMatrix(inverse, near);
  near -= timesMatrix(steps, vec2i(place >= vec2i(area)) - vec2i(place < vec2i(-area)));
  return Wrapped(bitcast<vec2u>(near), steps, inverse, area);
}

// The points at most one cell from a wrapped one. A repeat is so long that none is over a border by more than one step.
fn pointsAround(middle: Wrapped, byX: vec4i, byZ: vec4i) -> LatticePoints {
  let cell = bitcast<vec2i>(middle.cell);
  let place = timesMatrix(middle.inverse, cell);
  let border = vec4i(middle.border);
  let alongFirst = place.x + middle.inverse.x * byX + middle.inverse.y * byZ;
  let alongSecond = place.y + middle.inverse.z * byX + middle.inverse.w * byZ;
  let first = vec4i(alongFirst >= border) - vec4i(alongFirst < -border);
  let second = vec4i(alongSecond >= border) - vec4i(alongSecond < -border);
  return LatticePoints(
    bitcast<vec4u>(cell.x + byX - middle.steps.x * first - middle.steps.y * second),
    bitcast<vec4u>(cell.y + byZ - middle.steps.z * first - middle.steps.w * second),
  );
}
#else
fn wrapCell(repeat: vec2u, cell: vec2u) -> Wrapped { return Wrapped(cell, vec4i(), vec4i(), 0); }

fn pointsAround(middle: Wrapped, byX: vec4i, byZ: vec4i) -> LatticePoints {
  return LatticePoints(middle.cell.x + bitcast<vec4u>(byX), middle.cell.y + bitcast<vec4u>(byZ));
}
#endif
