// The twin of src/sources/measured/measured.ts. Its numbers are the band, the feather and the run; then the least share.
// On a grid, its first word says where the window of its lattice starts.
#include "field/window"

#if shading
fn measuredAt(at: u32, cell: vec3u, fraction: vec3f) -> Sample { return storedSwing(at); }
#elif pointwise
// The weights of a cubic B-spline, and those of its slope.
fn splineAt(t: f32) -> mat2x4f {
  return mat2x4f(
    (vec4f(1, 4, 1, 0) + t * (vec4f(-3, 0, 3, 0) + t * (vec4f(3, -6, 3, 0) + t * vec4f(-1, 3, -3, 1)))) / 6,
    (vec4f(-1, 0, 1, 0) + t * (vec4f(2, -4, 2, 0) + t * vec4f(-1, 3, -3, 1))) / 2,
  );
}

fn measuredAt(at: u32, cell: vec3u, fraction: vec3f) -> Sample {
  let numbers = terms[at].numbers[0];
  let found = windowAt(terms[at].words.x, cell.xz, splineAt(fraction.x), splineAt(fraction.z));
  let width = max(max(numbers.z, numbers.w * length(found.xy)), terms[at].numbers[1].x * abs(found.z));
  let edges = clamp(2 * vec2f(found.z - numbers.x, numbers.y - found.z) / width, vec2f(-1), vec2f(1));
  return flatSample(vec2f(), dot(edges, 1.5 - 0.5 * edges * edges) - 1);
}
#endif
