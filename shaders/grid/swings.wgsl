// Leaves the swings of the masks that read lattices for the shading, two to a plane of the checkpoints.
// They are the terms first..end, and their planes come first.
#include "grid/tile"
#include "field/point"

@group(1) @binding(2) var<storage, read_write> checkpoints: array<u32>;

@compute @workgroup_size(128)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let vertex = columnAndRow(id.x, tile.size.x);
  if (vertex.y >= tile.size.y) { return; }
  let index = tile.first + tile.inset + vertex;
  var pair: vec2f;
  for (var n = 0u; n < run.end - run.first; n++) {
    pair = select(vec2f(), pair, (n & 1) != 0);
    pair += overlayTermAt(run.first + n, vec3u(index.x, 0, index.y), vec3f()).found.w * select(vec2f(1, 0), vec2f(0, 1), (n & 1) != 0);
    checkpoints[n / 2 * tile.planeLength + tile.firstVertex + vertex.y * tile.outputStride + vertex.x] = pack2x16float(pair);
  }
}
