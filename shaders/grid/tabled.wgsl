// Tabled terms, second pass: adds shaped layers to the ground. An invocation takes two rows of four vertices, which share
// the loads of each term and the work of placing it.
#include "grid/tile"
#include "field/source"

@group(1) @binding(2) var<storage> tables: array<mat3x4f>;
@group(1) @binding(3) var<storage> origins: array<u32>;
@group(1) @binding(4) var<storage, read_write> sums: array<vec4f>;
@group(1) @binding(5) var<storage, read_write> checkpoints: array<u32>;

// From the third vertex of the upper row, which is placed exactly: x and then z, in index steps.
const UPPER = mat2x4f(vec4f(-2, -1, 0, 1), vec4f(0));
const LOWER = mat2x4f(vec4f(-2, -1, 0, 1), vec4f(1));

// Where a term is at one index, and how it moves from there.
struct Anchor { cell: vec2u, fraction: vec2f, step: vec4f }

// A tabled term moves by less than a cell a step, so float32 finds its cell to within a half. Only the fraction then
// needs fixed point, and that wraps by itself.
fn anchorOf(at: u32, index: vec2u) -> Anchor {
  let term = &terms[at];
  let step = (*term).step;
  let start = vec2u((*term).fraction.x, (*term).fraction.z);
  let steps = vec2f(index);
  let parts = index.xyyx * (*term).stepFraction + vec4u(vec4i(steps.xyyx * (*term).stepRest));
  let fraction = toUnit((start + parts.xy + parts.zw).xyxy).xy;
  let about = vec2f(start) * 0x1p-32 + steps * step.xy + steps.yx * step.zw;
  let cell = vec2u((*term).cell.x, (*term).cell.z) + bitcast<vec2u>(vec2i(floor(about - fraction + 0.5)));
  return Anchor(cell, fraction, step);
}

fn placesOf(anchor: Anchor, shifts: mat2x4f) -> FourPlaces {
  let x = anchor.fraction.x + (anchor.step.x * shifts[0] + anchor.step.z * shifts[1]);
  let z = anchor.fraction.y + (anchor.step.w * shifts[0] + anchor.step.y * shifts[1]);
  return FourPlaces(anchor.cell, floor(x), floor(z), x - floor(x), z - floor(z));
}

// What a term's table holds for four places. Each matrix has a column for each place.
fn cellsAt(at: u32, places: FourPlaces) -> array<mat4x4f, 3> {
  let columns = terms[at].tableColumns;
  let first = origins[at] + places.cell.x + places.cell.y * columns;
  let each = first + bitcast<vec4u>(vec4i(places.cellsX + places.cellsZ * f32(columns)));
  let cells = array(tables[each.x], tables[each.y], tables[each.z], tables[each.w]);
  return array(
    mat4x4f(cells[0][0], cells[1][0], cells[2][0], cells[3][0]),
    mat4x4f(cells[0][1], cells[1][1], cells[2][1], cells[3][1]),
    mat4x4f(cells[0][2], cells[1][2], cells[2][2], cells[3][2]),
  );
}

fn termAt(at: u32, anchor: Anchor, shifts: mat2x4f, damps: bool) -> FourSamples {
  var found: FourSamples;
  if (terms[at].source == SOURCE_{{summed}}) { found = {{summed}}Four(at, placesOf(anchor, shifts), damps); }
  return found;
}

fn maskAt(layer: Layer, anchor: Anchor, shifts: mat2x4f) -> vec4f {
  let at = layer.end;
  var signal: vec4f;
  if (terms[at].source == SOURCE_{{masking}}) { signal = {{masking}}Four(at, placesOf(anchor, shifts), false).values; }
  let stepped = layer.softness > 0;
  let across = clamp((signal - layer.threshold) / select(1, layer.softness, stepped), vec4f(-1), vec4f(1));
  return layer.faded + terms[at].amplitude * (select(across, across * (1.5 - 0.5 * across * across), stepped) - layer.rest);
}

// A layer's sum so far at four vertices.
struct Row {
  sum: vec4f,
  slopes: mat2x4f,
#if checkpoints
  wholeSlopes: mat2x4f,
#endif
}

fn added(row: Row, layer: Layer, at: u32, anchor: Anchor, shifts: mat2x4f) -> Row {
  let found = termAt(at, anchor, shifts, layer.damping > 0);
  let slopes = mat2x4f(found.slopesX, found.slopesZ);
  let damping = 1 + layer.damping * (row.slopes[0] * row.slopes[0] + row.slopes[1] * row.slopes[1]);
  return Row(
    row.sum + terms[at].amplitude * found.values / damping,
    row.slopes + slopes,
#if checkpoints
    row.wholeSlopes + slopes * f32(at < layer.whole),
#endif
  );
}

// `place` is that of the first vertex among the sums.
fn storeSlopes(plane: u32, place: vec2u, slopes: mat2x4f) {
  // Before the first vertex to output, these wrap to huge numbers.
  let vertex = place - tile.inset;
  let inside = (vertex.x + LANES < tile.size.xxxx) & vec4<bool>(vertex.y < tile.size.y);
  let at = plane * tile.planeLength + tile.firstVertex + vertex.y * tile.outputStride + vertex.x;
  let each = transpose(slopes);
  if (inside.x) { checkpoints[at] = pack2x16float(each[0]); }
  if (inside.y) { checkpoints[at + 1] = pack2x16float(each[1]); }
  if (inside.z) { checkpoints[at + 2] = pack2x16float(each[2]); }
  if (inside.w) { checkpoints[at + 3] = pack2x16float(each[3]); }
}

// The columns are the upper row and the lower.
fn layerAt(layer: Layer, place: vec2u) -> mat2x4f {
  let index = tile.first + place + vec2u(2, 0);
  var upperWarp: mat2x4f;
  var lowerWarp: mat2x4f;
  var at = layer.warp;
  if (at < layer.first) {
    loop {
      let anchor = anchorOf(at, index);
      // Its terms move x and z in turn.
      let along = terms[at].amplitude * select(vec2f(1, 0), vec2f(0, 1), ((at - layer.warp) & 1) != 0);
      let moves = mat2x4f(termAt(at, anchor, UPPER, false).values, termAt(at, anchor, LOWER, false).values);
      upperWarp += mat2x4f(moves[0] * along.x, moves[0] * along.y);
      lowerWarp += mat2x4f(moves[1] * along.x, moves[1] * along.y);
      at++;
      if (at >= layer.first) { break; }
    }
  }

  let upperShifts = UPPER + upperWarp;
  let lowerShifts = LOWER + lowerWarp;
  var upper: Row;
  var lower: Row;
  loop {
    let anchor = anchorOf(at, index);
    upper = added(upper, layer, at, anchor, upperShifts);
    lower = added(lower, layer, at, anchor, lowerShifts);
    at++;
    if (at >= layer.end) { break; }
  }
#if checkpoints
  if (layer.plane != NO_PLANE) {
    storeSlopes(layer.plane, place, upper.wholeSlopes);
    storeSlopes(layer.plane, place + vec2u(0, 1), lower.wholeSlopes);
  }
#endif

  if (layer.end == layer.maskEnd) { return mat2x4f(upper.sum, lower.sum); }
  let anchor = anchorOf(layer.end, index);
  return mat2x4f(upper.sum * maskAt(layer, anchor, UPPER), lower.sum * maskAt(layer, anchor, LOWER));
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let stride = 2 * tile.blocks.x;
  let place = columnAndRow(id.x, stride) * vec2u(4, 2);
  if (place.y >= BLOCK * tile.blocks.y) { return; }
  let at = place.y * stride + place.x / 4;
  var ground: mat2x4f;
  if (run.beneath != NO_SHEET) { ground = mat2x4f(sums[sheetStart(run.beneath) + at], sums[sheetStart(run.beneath) + at + stride]); }
  var index = run.first;
  loop {
    ground += layerAt(layers[index], place);
    index++;
    if (index >= run.end) { break; }
  }
  sums[sheetStart(run.result) + at] = ground[0];
  sums[sheetStart(run.result) + at + stride] = ground[1];
}
