// The twin of src/sources/craters.ts. A term's words are its hash key, the share of cells with a crater in 4096ths, and
// its repeat. Its first numbers are the two of its law of sizes, the rim and the peak. The rest shape the profile.
#include "noise/hash"
#include "noise/wrap"

#if pointwise
// The heights of four craters at squared distances `s`, in radii, and their slopes by s.
fn craterProfiles(at: u32, s: vec4f, age: vec4f) -> mat2x4f {
  let rim = terms[at].numbers[0].z;
  let shape = terms[at].numbers[1];
  let left = max(shape.x - s, vec4f()) / (shape.x - 1);
  let bowl = rim + s - 1;
  let outer = rim * left * left * left;
  let rounding = shape.z + shape.w * age;
  let nearness = max(rounding - abs(bowl - outer), vec4f());
  let ofBowl = saturate(0.5 + 0.5 * (outer - bowl) / rounding);
  let kept = 1 - (1 - shape.y) * age;
  return mat2x4f(
    kept * (min(bowl, outer) - nearness * nearness / (4 * rounding)),
    kept * mix(-3 * rim * left * left / (shape.x - 1), vec4f(1), ofBowl),
  );
}

fn cratersAt(at: u32, cell: vec3u, fraction: vec3f) -> Sample {
  // The largest radius is a third of a cell.
  const PER_SQUARED_RADIUS = 9.0;
  let words = terms[at].words;
  let numbers = terms[at].numbers[0];
  let lowest = select(vec3i(), vec3i(-1), fraction < vec3f(0.5));
  let byX = lowest.x + vec4i(0, 1, 0, 1);
  let byZ = lowest.z + vec4i(0, 0, 1, 1);
  let cells = pointsAround(wrapCell(words.zw, cell.xz), byX, byZ);
  var sum = vec4f();
  for (var up = 0; up < 2; up++) {
    let level = cell.y + bitcast<u32>(lowest.y + up);
    let place = hashPoints(words.x, cells.x, level, cells.z);
    let x = fraction.x - (vec4f(byX) + 0.5 + topTen(place) * 0x1p-10);
    let y = fraction.y - (f32(lowest.y + up) + 0.5 + topTen(place * 0x400) * 0x1p-10);
    let z = fraction.z - (vec4f(byZ) + 0.5 + topTen(place * 0x100000) * 0x1p-10);
    let traits = hashPoints(~words.x, cells.x, level, cells.z);
    let size = pow(1 + numbers.x * vec4f((traits >> vec4u(10)) & vec4u(1023)) / 1023, numbers.yyyy);
    let scale = PER_SQUARED_RADIUS / (size * size);
    let found = craterProfiles(at, scale * (x * x + y * y + z * z), vec4f(traits & vec4u(1023)) / 1023);
    let held = select(vec4f(), size, (traits >> vec4u(20)) < words.yyyy);
    let rate = 2 * held * scale * found[1];
    sum += vec4f(dot(rate, x), dot(rate, y), dot(rate, z), dot(held, found[0]));
  }
  let eased = inverseSqrt(1 + sum.w * sum.w / (numbers.w * numbers.w));
  return Sample(eased * vec4f(sum.xyz * eased * eased, sum.w), vec2f());
}
#endif
