// The twin of src/sources/octave. A term's words are its Noise. Its first numbers are the fold, and then three that hold
// on the plane of its origin: the mean of |noise|, y's fraction, and that eased. The rest are the noise's `meanMagnitude`.
#include "noise/lattice"

// To the corners of a cell.
const STEP_X = vec4u(0, 1, 0, 1);
const STEP_Z = vec4u(0, 0, 1, 1);

fn noiseOf(words: vec4u) -> Noise { return Noise(words.x & 255, words.y, (words.x >> 8) & 1, words.x >> 16, words.zw); }

fn cornerPoints(noise: Noise, cell: vec2u) -> LatticePoints {
  return pointsAround(wrapCell(noise.repeat, cell), vec4i(STEP_X), vec4i(STEP_Z));
}

// Four lattice points, cut at one y. The columns are their values, x slopes and z slopes there.
fn cutAt(below: Corners, above: Corners, y: f32, eased: f32) -> mat3x4f {
  return mat3x4f(
    mix(below.value + below.dy * y, above.value + above.dy * (y - 1), eased),
    mix(below.dx, above.dx, eased),
    mix(below.dz, above.dz, eased),
  );
}

// The same on the plane of a term's origin.
fn cutOf(noise: Noise, cellY: u32, numbers: vec4f, points: LatticePoints) -> mat3x4f {
  return cutAt(corners(noise, points, cellY), corners(noise, points, cellY + 1), numbers.z, numbers.w);
}

#if pointwise
fn octaveAt(at: u32, cell: vec3u, fraction: vec3f) -> Sample {
  let noise = noiseOf(terms[at].words);
  let points = cornerPoints(noise, cell.xz);
  let below = corners(noise, points, cell.y);
  let above = corners(noise, points, cell.y + 1);
  let eased = ease(noise, fraction.xyzz);
  let alongX = vec2f(1 - eased.x, eased.x).xyxy;
  let alongZ = vec2f(1 - eased.z, eased.z).xxyy;
  let weights = alongX * alongZ;
  let x = fraction.x - vec4f(STEP_X);
  let z = fraction.z - vec4f(STEP_Z);
#if sloped
  let cut = cutAt(below, above, fraction.y, eased.y);
  let values = cut[0] + cut[1] * x + cut[2] * z;
  var own = vec3f(dot(weights, cut[1]), 0, dot(weights, cut[2]));
#else
  let values = mix(below.value, above.value, eased.y);
  var own = vec3f();
#endif
  var steps = vec3f(dot(values.yw - values.xz, alongZ.xz), 0, dot(values.zw - values.xy, alongX.xy));
#if space
  let low = below.value + below.dx * x + below.dy * fraction.y + below.dz * z;
  let high = above.value + above.dx * x + above.dy * (fraction.y - 1) + above.dz * z;
  own.y = dot(weights, mix(below.dy, above.dy, eased.y));
  steps.y = dot(weights, high - low);
  let u = 4 * fraction.y * (1 - fraction.y);
  let mean = dot(terms[at].numbers[1], vec4f(1, u * u * vec3f(1, u, u * u)));
#else
  let mean = terms[at].numbers[0].y;
#endif
  let found = vec4f(own + easeSlope(noise, fraction.xyzz).xyz * steps, dot(weights, values));
  let fold = terms[at].numbers[0].x;
#if fine
  // The slope turns over a narrow band, so that a crease looks worn round.
  let side = clamp(found.w / 0.12, -1, 1);
#else
  let side = sign(found.w);
#endif
  let folded = fold * vec4f(side * found.xyz, abs(found.w) - mean);
  return Sample(select(folded, found, fold == 0), found.xz * select(2 * found.w, 1, fold == 0));
}
#endif

#if table
// About the cell's middle, with the eases p and q counted from there too, the noise is k₀ + k₁p + k₂q + k₃pq. Each k is a
// plane. The columns hold their values at the middle, their x slopes and their z slopes.
fn octaveCell(at: u32, cell: vec2u) -> mat3x4f {
  const FROM_CORNERS = mat4x4f(0.25, -0.5, -0.5, 1, 0.25, 0.5, -0.5, -1, 0.25, -0.5, 0.5, -1, 0.25, 0.5, 0.5, 1);
  let noise = noiseOf(terms[at].words);
  let cut = cutOf(noise, terms[at].cell.y, terms[at].numbers[0], cornerPoints(noise, cell));
  return FROM_CORNERS * mat3x4f(cut[0] + cut[1] * (0.5 - vec4f(STEP_X)) + cut[2] * (0.5 - vec4f(STEP_Z)), cut[1], cut[2]);
}
#endif

#if tabled
fn octaveFour(at: u32, places: FourPlaces, damps: bool) -> FourSamples {
  let noise = noiseOf(vec4u(terms[at].words.x, 0, 0, 0));
  let fold = terms[at].numbers[0].x;
  let cells = cellsAt(at, places);
  let middles = transpose(cells[0]);
  let byX = transpose(cells[1]);
  let byZ = transpose(cells[2]);
  let x = places.x - 0.5;
  let z = places.z - 0.5;
  let p = easeFromMiddle(noise, x);
  let q = easeFromMiddle(noise, z);
  let k0 = middles[0] + byX[0] * x + byZ[0] * z;
  let k1 = middles[1] + byX[1] * x + byZ[1] * z;
  let k2 = middles[2] + byX[2] * x + byZ[2] * z;
  let k3 = middles[3] + byX[3] * x + byZ[3] * z;
  let byP = k1 + k3 * q;
  let plain = k0 + k2 * q + byP * p;
  var found = FourSamples(select(fold * (abs(plain) - terms[at].numbers[0].y), plain, fold == 0), vec4f(), vec4f());
  if (damps) {
    let gain = select(2 * plain, vec4f(1), fold == 0);
    found.slopesX = gain * (easeSlope(noise, places.x) * byP + byX[0] + byX[2] * q + (byX[1] + byX[3] * q) * p);
    found.slopesZ = gain * (easeSlope(noise, places.z) * (k2 + k3 * p) + byZ[0] + byZ[2] * q + (byZ[1] + byZ[3] * q) * p);
  }
  return found;
}
#endif

#if factors
// A column in the first, second or third cell gives one weight to the point on its left, and one to that on its right.
fn spread(cells: mat3x4f, left: vec4f, right: vec4f) -> mat4x4f {
  return mat4x4f(cells[0] * left, cells[0] * right + cells[1] * left, cells[1] * right + cells[2] * left, cells[2] * right);
}

// A lattice point and the next three along x.
fn rowPoints(noise: Noise, first: vec2u) -> LatticePoints {
  let left = cornerPoints(noise, first);
  let right = cornerPoints(noise, first + vec2u(2, 0));
  return LatticePoints(vec4u(left.x.xy, right.x.xy), vec4u(left.z.xy, right.z.xy));
}

// Each lattice row has a factor, blended along x and time, and a second for its z slope where the noise has gradients.
// Four columns touch at most four lattice points, since a cell is 1.5 columns wide or more.
fn octaveFactors(term: Term, x: Places, job: Job) {
  let noise = noiseOf(term.words);
  let fraction = toUnit(x.fraction);
  let eased = ease(noise, fraction);
  let first = vec4f(x.cell == x.cell.xxxx);
  let second = vec4f(x.cell == x.cell.xxxx + 1);
  let cells = mat3x4f(first, second, 1 - first - second);
  // A row for each grid column, and a column for each point: the weights of their values, and of their x slopes.
  let ofValues = spread(cells, 1 - eased, eased);
  let ofSlopes = spread(cells, (1 - eased) * fraction, eased * (fraction - 1));
  let firstCell = alongZ(term, vec4u(tile.first.y)).cell.x;
  var row = job.first;
  loop {
    let cut = cutOf(noise, term.cell.y, term.numbers[0], rowPoints(noise, vec2u(x.cell.x, firstCell + row)));
#if sloped
    storeFactor(row << noise.sloped, ofValues * cut[0] + ofSlopes * cut[1]);
    if (noise.sloped != 0) { storeFactor(2 * row + 1, ofValues * cut[2]); }
#else
    storeFactor(row, ofValues * cut[0]);
#endif
    row++;
    if (row >= job.first + job.count) { break; }
  }
}
#endif

#if weights
// The weight of one lattice row, or of its slope. It is 0 at grid rows outside the two cells beside it.
fn latticeWeights(noise: Noise, z: Places, cell: u32, slope: bool) -> vec4f {
  let fraction = toUnit(z.fraction);
  let eased = ease(noise, fraction);
  let after = (1 - eased) * select(vec4f(1), fraction, slope);
  let before = eased * select(vec4f(1), fraction - 1, slope);
  return select(select(vec4f(), before, z.cell + 1 == vec4u(cell)), after, z.cell == vec4u(cell));
}

fn octaveWeights(term: Term, upper: Places, lower: Places, product: u32) -> Weights {
  let noise = noiseOf(term.words);
  let cell = upper.cell.x + (product >> noise.sloped);
  let part = product & noise.sloped;
  return Weights(
    ((cell - alongZ(term, vec4u(tile.first.y)).cell.x) << noise.sloped) + part,
    mat2x4f(latticeWeights(noise, upper, cell, part != 0), latticeWeights(noise, lower, cell, part != 0)),
  );
}
#endif
