// The twin of src/sources/eroded.ts. Its numbers are the weights of its level and the next, the scale and the shift.
// On a grid, its words say where the windows of those levels start.
#include "field/window"

#if shading
fn erodedAt(at: u32, cell: vec3u, fraction: vec3f) -> Sample { return storedSwing(at); }
#elif pointwise
fn erodedAt(at: u32, cell: vec3u, fraction: vec3f) -> Sample {
  let numbers = terms[at].numbers[0];
  var value = 0.0;
  for (var next = 0u; next < 2 && numbers[next] > 0; next++) {
    let own = bitcast<vec2u>(bitcast<vec2i>(cell.xz) >> vec2u(next));
    let place = (vec2f(cell.xz & vec2u(next)) + fraction.xz) / f32(1 + next);
    value += numbers[next] * windowAt(terms[at].words[next], own, cubicAt(place.x), cubicAt(place.y)).z;
  }
  return flatSample(vec2f(), clamp(numbers.w + numbers.z * value, -1, 1));
}
#endif
