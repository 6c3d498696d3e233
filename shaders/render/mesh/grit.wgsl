// A cheap noise in space, for the faces of boulders and the stains of dust. It is no part of the field.

// The slope along x, y and z, and then the value, from −1 to 1.
fn grit(place: vec3f) -> vec4f {
  let cell = bitcast<vec3u>(vec3i(floor(place)));
  let seed = (cell.x + vec4u(0, 1, 0, 1)) * 0x8da6b343u + (cell.y + vec4u(0, 0, 1, 1)) * 0xd8163841u;
  let low = gritCorners(seed + cell.z * 0xcb1ab31fu);
  let high = gritCorners(seed + (cell.z + 1) * 0xcb1ab31fu);
  let within = fract(place);
  let eased = within * within * (3 - 2 * within);
  let corners = mix(low, high, eased.z);
  let rises = mix((high - low).xz, (high - low).yw, eased.x);
  let rows = mix(corners.xz, corners.yw, eased.x);
  let columns = mix(corners.xy, corners.zw, eased.y);
  let slope = vec3f(columns.y - columns.x, rows.y - rows.x, mix(rises.x, rises.y, eased.y));
  return vec4f(6 * within * (1 - within) * slope, mix(rows.x, rows.y, eased.y));
}

fn gritCorners(seed: vec4u) -> vec4f {
  let once = (seed ^ (seed >> vec4u(16))) * 0x7feb352du;
  return vec4f(bitcast<vec4i>((once ^ (once >> vec4u(15))) * 0x846ca68bu)) * 0x1p-31;
}

// Octaves of it, each faded out where its cells are smaller than `footprint`. Slopes are summed at equal weight.
fn gritOctaves(start: vec3f, footprint: f32, count: i32, gain: f32) -> vec4f {
  const TURN = mat3x3f(0, 0.8, 0.6, -0.8, 0.36, -0.48, -0.6, -0.48, 0.64);
  var axes = TURN;
  var sum = vec4f();
  var weight = 1.0;
  var scale = 1.0;
  for (var octave = 0; octave < count && scale * footprint < 0.8; octave++) {
    let found = grit(scale * (axes * start));
    sum += vec4f(found.xyz * axes, weight * found.w) * saturate(2 - 2.5 * scale * footprint);
    axes = TURN * axes;
    weight *= gain;
    scale *= 2.3;
  }
  return sum;
}
