// The twin of src/sources/outline/chains.ts, whose `operands` start at a term's second word.
#include "field/frame"

const NODE = 6u;
const PIECE = 12u;

// A point, as whole cells and the rest. The ends of pieces are kept so too, which makes their distance from it exact.
struct Query { chains: u32, end: u32, whole: vec2f, rest: vec2f }

// Its ends as seen from the point, and where its heights and grades are.
struct Piece { start: vec2f, end: vec2f, heights: u32 }

fn queryOf(at: u32, cell: vec3u, fraction: vec3f) -> Query {
  let start = terms[at].words.y;
  return Query(start + 1, u32(operand(start)), cellInFrame(at, cell, fraction), fraction.xz);
}

// A node's box, as seen from the point.
fn boxOf(query: Query, node: u32) -> vec4f { return operands4(query.chains + node) - query.whole.xyxy - query.rest.xyxy; }

fn pieceOf(query: Query, node: u32) -> Piece {
  let at = query.chains + query.end + PIECE * u32(operand(query.chains + node + 5));
  let ends = (operands4(at) - query.whole.xyxy) + (operands4(at + 4) - query.rest.xyxy);
  return Piece(ends.xy, ends.zw, at + 8);
}

// From the point to the nearest place on a piece.
fn towards(piece: Piece) -> vec2f {
  let run = piece.end - piece.start;
  return piece.start + run * saturate(-dot(piece.start, run) / max(dot(run, run), 1e-20));
}

// From this node on, the first leaf whose box is nearer than a squared distance, or that a line due east may cross.
fn nextLeaf(query: Query, start: u32, within: f32, eastwards: bool) -> u32 {
  var node = start;
  while (node < query.end) {
    let box = boxOf(query, node);
    let gap = max(max(box.xy, -box.zw), vec2f());
    if (dot(gap, gap) >= within && !(eastwards && gap.y == 0 && box.z >= 0)) {
      node = u32(operand(query.chains + node + 4));
    } else if (operand(query.chains + node + 5) >= 0) {
      break;
    } else {
      node += NODE;
    }
  }
  return node;
}

struct Nearest { way: vec2f, distance: f32, inside: bool }

// The distance is `limit` at most, and there is no way then. Only `closed` chains have an inside.
fn nearestOf(query: Query, limit: f32, closed: bool) -> Nearest {
  var found = Nearest(vec2f(), limit * limit, false);
  var node = 0u;
  loop {
    node = nextLeaf(query, node, found.distance, closed);
    if (node >= query.end) { break; }
    let piece = pieceOf(query, node);
    let way = towards(piece);
    if (dot(way, way) < found.distance) { found = Nearest(way, dot(way, way), found.inside); }
    let turn = piece.start.x * piece.end.y - piece.end.x * piece.start.y;
    let crosses = (piece.start.y > 0) != (piece.end.y > 0) && (turn > 0) == (piece.end.y > 0);
    found.inside = found.inside != (closed && crosses);
    node += NODE;
  }
  return Nearest(found.way, sqrt(found.distance), found.inside);
}

// A term's first two numbers are the middle of its mask's edge, and its softness.
fn limitOf(at: u32) -> f32 { return terms[at].numbers[0].x + 1.01 * max(terms[at].numbers[0].y, filterCells(at) / 2); }
