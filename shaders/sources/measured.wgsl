// The twin of src/sources/measured/measured.ts. Its numbers are the band, the feather and the run; then the least share.
// On a grid, its words say where the window of its lattice starts, its columns, and its first node.
#include "field/frame"

#if shading
// A pixel takes the swing from a checkpoint. The words are its plane, and which half of that.
fn measuredAt(at: u32, cell: vec3u, fraction: vec3f) -> Sample {
  let words = terms[at].words;
  if (words.x == NO_PLANE) { return Sample(); }
  return flatSample(vec2f(), storedSlope(words.x)[words.y]);
}
#elif pointwise
// The weights of a cubic B-spline, and those of its slope.
fn splineAt(t: f32) -> mat2x4f {
  return mat2x4f(
    (vec4f(1, 4, 1, 0) + t * (vec4f(-3, 0, 3, 0) + t * (vec4f(3, -6, 3, 0) + t * vec4f(-1, 3, -3, 1)))) / 6,
    (vec4f(-1, 0, 1, 0) + t * (vec4f(2, -4, 2, 0) + t * vec4f(-1, 3, -3, 1))) / 2,
  );
}

fn measuredAt(at: u32, cell: vec3u, fraction: vec3f) -> Sample {
  let words = terms[at].words;
  let numbers = terms[at].numbers[0];
  let first = words.x + (cell.z - 1 - words.w) * words.y + (cell.x - 1 - words.z);
  let across = splineAt(fraction.x);
  let down = splineAt(fraction.z);
  var found: vec3f;
  for (var row = 0u; row < 4; row++) {
    let line = operands4(first + row * words.y) * across;
    found += vec3f(line.y * down[0][row], line.x * down[1][row], line.x * down[0][row]);
  }
  let width = max(max(numbers.z, numbers.w * length(found.xy)), terms[at].numbers[1].x * abs(found.z));
  let edges = clamp(2 * vec2f(found.z - numbers.x, numbers.y - found.z) / width, vec2f(-1), vec2f(1));
  return flatSample(vec2f(), dot(edges, 1.5 - 0.5 * edges * edges) - 1);
}
#endif
