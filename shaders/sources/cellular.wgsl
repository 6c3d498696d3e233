// The twin of src/sources/cellular. A term's words are its hash key, a gap and its repeat. Its first numbers are the fold,
// y's fraction on the plane of its origin, the noise's scale and the damping slope's. The rest are the fits of its means.
#include "noise/hash"
#include "noise/wrap"

// To a cell and its two neighbours along an axis. The last lane is not used.
const NEIGHBOURS = vec4i(-1, 0, 1, 1);

// The feature points of three cells, each from its own middle. The columns are x, y and z.
fn featuresOf(key: u32, cells: LatticePoints, y: u32) -> mat3x3f {
  let hash = hashPoints(key, cells.x, y, cells.z);
  return mat3x3f(topTen(hash).xyz, topTen(hash * 0x400).xyz, topTen(hash * 0x100000).xyz) * 0x1p-10;
}

// The means of the scaled distance and of |noise|, on the plane whose y has this fraction.
fn cellularMeans(at: u32, fraction: f32) -> vec2f {
  let u = 4 * fraction * (1 - fraction);
  return terms[at].numbers[1].xz + terms[at].numbers[1].yw * (u * u);
}

#if pointwise
fn cellularAt(at: u32, cell: vec3u, fraction: vec3f) -> Sample {
  let words = terms[at].words;
  let numbers = terms[at].numbers[0];
  // Each lane searches the nine cells at one x. Distances are squared.
  var nearest = vec3f(1);
  var second = vec3f(1);
  var away: mat3x3f;
  let middle = wrapCell(words.zw, cell.xz);
  for (var row = 0u; row < 3; row++) {
    let cells = pointsAround(middle, NEIGHBOURS, vec4i(i32(row) - 1));
    for (var up = 0u; up < 3; up++) {
      let features = featuresOf(words.x, cells, cell.y + up - 1);
      let x = fraction.x - (features[0] + vec3f(-0.5, 0.5, 1.5));
      let y = fraction.y - (features[1] + (f32(up) - 0.5));
      let z = fraction.z - (features[2] + (f32(row) - 0.5));
      let squared = x * x + y * y + z * z;
      let nearer = squared < nearest;
      away = mat3x3f(select(away[0], x, nearer), select(away[1], y, nearer), select(away[2], z, nearer));
      second = min(second, max(nearest, squared));
      nearest = min(nearest, squared);
    }
  }
  let least = min(min(nearest.x, nearest.y), nearest.z);
  let others = min(second, max(nearest, nearest.yzx));
  let distances = sqrt(vec2f(least, min(min(others.x, others.y), others.z)));
  let lanes = transpose(away);
  let fromNearest = select(select(lanes[2], lanes[1], nearest.y == least), lanes[0], nearest.x == least);

  let means = cellularMeans(at, fraction.y);
  let found = numbers.z * vec4f(fromNearest / max(distances.x, 1e-6), distances.x) - vec4f(0, 0, 0, means.x);
  let folded = numbers.x * (sign(found.w) * found - vec4f(0, 0, 0, means.y));
  return Sample(select(folded, found, numbers.x == 0), numbers.w * (distances.y - distances.x) * fromNearest.xz);
}
#endif

#if table
// The feature points of the three cells above one another that the plane of the term's origin can see. Each column is one:
// its x and z from the cells' corner, and its squared height above the plane.
fn cellularCell(at: u32, cell: vec2u) -> mat3x4f {
  let column = wrapCell(terms[at].words.zw, cell).cell;
  let cells = LatticePoints(column.xxxx, column.yyyy);
  var found: mat3x4f;
  for (var up = 0u; up < 3; up++) {
    let feature = transpose(featuresOf(terms[at].words.x, cells, terms[at].cell.y + up - 1))[0];
    let height = terms[at].numbers[0].y - (feature.y + (f32(up) - 0.5));
    found[up] = vec4f(feature.xz + 0.5, height * height, 0);
  }
  return found;
}
#endif

#if tabled
// For four places: the squared distances of the two nearest feature points so far, and the step from the nearest.
struct Search { nearest: vec4f, second: vec4f, awayX: vec4f, awayZ: vec4f }

// The places are from the corner of the feature's cell.
fn searched(search: Search, feature: vec4f, placesX: vec4f, placesZ: vec4f) -> Search {
  let x = placesX - feature.x;
  let z = placesZ - feature.y;
  let squared = feature.z + x * x + z * z;
  let nearer = squared < search.nearest;
  return Search(
    min(search.nearest, squared),
    min(search.second, max(search.nearest, squared)),
    select(search.awayX, x, nearer),
    select(search.awayZ, z, nearer),
  );
}

// The four places lie close together, so they share one walk over the cells around them all.
fn cellularFour(at: u32, places: FourPlaces, damps: bool) -> FourSamples {
  let cells = transpose(mat2x4f(places.cellsX, places.cellsZ));
  let low = min(min(cells[0], cells[1]), min(cells[2], cells[3])) - 1;
  let high = max(max(cells[0], cells[1]), max(cells[2], cells[3])) + 1;
  let columns = terms[at].tableColumns;
  let first = origins[at] + places.cell.x + places.cell.y * columns;
  var search = Search(vec4f(1), vec4f(1), vec4f(), vec4f());
  var cell = low;
  loop {
    let features = tables[first + bitcast<u32>(i32(cell.x + cell.y * f32(columns)))];
    let x = places.cellsX - cell.x + places.x;
    let z = places.cellsZ - cell.y + places.z;
    search = searched(searched(searched(search, features[0], x, z), features[1], x, z), features[2], x, z);
    cell = select(vec2f(low.x, cell.y + 1), vec2f(cell.x + 1, cell.y), cell.x < high.x);
    if (cell.y > high.y) { break; }
  }

  let numbers = terms[at].numbers[0];
  let means = cellularMeans(at, numbers.y);
  let distance = sqrt(search.nearest);
  let plain = numbers.z * distance - means.x;
  var found = FourSamples(select(numbers.x * (abs(plain) - means.y), plain, numbers.x == 0), vec4f(), vec4f());
  if (damps) {
    let gain = numbers.w * (sqrt(search.second) - distance);
    found.slopesX = gain * search.awayX;
    found.slopesZ = gain * search.awayZ;
  }
  return found;
}
#endif
