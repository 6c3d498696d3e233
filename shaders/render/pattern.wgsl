// A cheap noise for paint, ripples and clouds. It is no part of the field, and repeats every 256 cells.

// The slope along x and y, and then the value, from −1 to 1.
fn pattern(place: vec2f) -> vec3f {
  let cell = bitcast<vec2u>(vec2i(floor(place)));
  let seed = ((cell.x + vec4u(0, 1, 0, 1)) & vec4u(255)) * 0x8da6b343u + ((cell.y + vec4u(0, 0, 1, 1)) & vec4u(255)) * 0xd8163841u;
  let corners = vec4f(bitcast<vec4i>((seed ^ (seed >> vec4u(15))) * 0x846ca68bu)) * 0x1p-31;
  let within = fract(place);
  let eased = within * within * (3 - 2 * within);
  let rate = 6 * within * (1 - within);
  let rows = mix(corners.xz, corners.yw, eased.x);
  let columns = mix(corners.xy, corners.zw, eased.y);
  return vec3f(rate * vec2f(columns.y - columns.x, rows.y - rows.x), mix(rows.x, rows.y, eased.y));
}

// Octaves of it, each faded out where its cells are smaller than `footprint`. Slopes are summed at equal weight.
fn patternOctaves(start: vec2f, footprint: f32, count: i32, gain: f32) -> vec3f {
  // Whole numbers keep the repeat.
  const TURN = mat2x2f(2, 1, -1, 2);
  var place = start;
  var sum = vec3f();
  var weight = 1.0;
  var cells = footprint;
  var octave = 0;
  loop {
    sum += pattern(place) * vec3f(1, 1, weight) * saturate(2 - 4 * cells);
    place = TURN * place + 0.37;
    weight *= gain;
    cells *= sqrt(5.0);
    octave++;
    if (octave >= count || cells > 0.5) { break; }
  }
  return sum;
}
