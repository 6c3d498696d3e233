// Pass 1: the functions of x. A wave has two rows, sine and cosine. An octave has one for each lattice row that the
// tile touches, blended along x and time, and a second for its z slope where the noise has gradients.
#include "grid/tile"
#include "field/sine"
#include "noise/lattice"

@group(1) @binding(2) var<storage> jobs: array<Job>;
@group(1) @binding(3) var<storage, read_write> table: array<vec4f>;

// The four lattice points around four columns, which is enough while a cell is 1.5 columns wide or more.
// Each matrix has a row for each grid column, and a column for each point.
struct Blend {
  cells: vec4u,
  values: mat4x4f, // the weights of the points' values
  slopes: mat4x4f, // and of their x slopes
}

fn blendAlongX(noise: Noise, x: Places) -> Blend {
  let fraction = toUnit(x.fraction);
  let eased = ease(noise, fraction);
  let cell = x.cell - x.cell.x;
  let first = vec4f(cell == vec4u(0));
  let second = vec4f(cell == vec4u(1));
  let third = 1 - first - second;
  return Blend(
    x.cell.x + LANES,
    spread(first, second, third, 1 - eased, eased),
    spread(first, second, third, (1 - eased) * fraction, eased * (fraction - 1)),
  );
}

// A column in the first, second or third cell gives one weight to the point on its left, and one to that on its right.
fn spread(first: vec4f, second: vec4f, third: vec4f, left: vec4f, right: vec4f) -> mat4x4f {
  return mat4x4f(first * left, first * right + second * left, second * right + third * left, third * right);
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let stride = 2 * tile.blocks.x;
  let place = columnAndRow(id.x, stride);
  if (run.first + place.y >= run.end) { return; }
  let job = jobs[run.first + place.y];
  let term = terms[job.term];
  let x = alongX(term, tile.first.x + 4 * place.x + LANES);
  let start = job.tableRow * stride + place.x;
  if (term.noise.kind == KIND_wave) {
    table[start] = sine(x.fraction);
    table[start + stride] = sine(x.fraction + QUARTER_TURN);
    return;
  }

  let blend = blendAlongX(term.noise, x);
  let y = toUnit(term.origin.fraction).y;
  let easedY = ease(term.noise, vec4f(y)).x;
  let firstCell = alongZ(term, vec4u(tile.first.y)).cell.x;
  var row = job.first;
  loop {
    let below = corners(term.noise, blend.cells, term.origin.cell.y, vec4u(firstCell + row));
    let above = corners(term.noise, blend.cells, term.origin.cell.y + 1, vec4u(firstCell + row));
    let at = start + row * (1 + term.noise.sloped) * stride;
#if sloped
    let values = mix(below.value + below.dy * y, above.value + above.dy * (y - 1), easedY);
    table[at] = blend.values * values + blend.slopes * mix(below.dx, above.dx, easedY);
    if (term.noise.sloped != 0) { table[at + stride] = blend.values * mix(below.dz, above.dz, easedY); }
#else
    table[at] = blend.values * mix(below.value, above.value, easedY);
#endif
    row++;
    if (row >= job.first + job.count) { break; }
  }
}
