// For each wedge and line: the rise below which every ray has met the ground, going by the ring's lines up to that one.
// A line runs along the edges of triangles, so the ground on it is nowhere lower than its lowest vertex.
#include "render/clipmap/wedges"

@group(1) @binding(1) var<storage, read_write> horizons: array<f32>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  const PER_SIDE = WEDGES / 4;
  let wedge = id.x;
  let ring = id.y;
  let outward = outwardOf(wedge / PER_SIDE);
  let sideways = vec2i(-outward.y, outward.x);
  let spread = (f32(wedge % PER_SIDE) + vec2f(0, 1)) * (2 / f32(PER_SIDE)) - 1;
  let pair = pairAt(levelReaching(max(lineDistance(ring, LINES - 1), placement.altitude)));
  let eye = eyeIn(pair.level);
  let shift = vec2f(dot(eye.shift, vec2f(outward)), dot(eye.shift, vec2f(sideways)));

  // No ray is seen in a wedge that is out of view, and its heights may not have been computed.
  let edges = vec4f(outward.xyxy) + vec4f(sideways.xyxy) * spread.xxyy;
  let inView = all(max(edges.xy, edges.zw) >= sight.viewBounds.xy) && all(min(edges.xy, edges.zw) <= sight.viewBounds.zw);
  var horizon = select(3e38, -3e38, inView);
  for (var line = 0u; line < LINES; line++) {
    let out = ceil(shift.x + lineDistance(ring, line) / f32(pair.scale));
    let cells = out - shift.x;
    let ends = shift.y + spread * cells;
    var vertex = eye.vertex + bitcast<vec2u>(outward * i32(out) + sideways * i32(floor(ends.x)));
    var left = select(0, ceil(ends.y) - floor(ends.x), inView);
    var lowest = 3e38;
    loop {
      lowest = min(lowest, drawnAt(pair, vertex).y);
      vertex += bitcast<vec2u>(sideways);
      left -= 1;
      if (left < 0) { break; }
    }
    horizon = max(horizon, lowest / (cells * f32(pair.scale)));
    horizons[horizonAddress(wedge, ring, line)] = horizon;
  }
}
