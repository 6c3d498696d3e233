// Cast shadows at a constant cost a vertex. Each invocation follows one sun ray's track across the grid, and carries
// the height of the shadow cast by all that it has passed. Every vertex lies nearest to exactly one track.
#include "render/grid/light"

fn vertexAt(along: i32, across: i32) -> vec2i {
  return select(vec2i(along, across), vec2i(across, along), lighting.major == 1);
}

@compute @workgroup_size(32)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let size = vertexAt(i32(lighting.size.x), i32(lighting.size.y));
  let track = i32(id.x) - i32(ceil(max(lighting.sideways, 0) * f32(size.x)));
  var shadows = vec2f(-1e30);
  for (var step = 0; step < size.x; step++) {
    let drift = lighting.sideways * f32(step);
    let across = track + i32(floor(drift + 0.5));
    if (across < 0 || across >= size.y) { continue; }
    let along = select(step, size.x - 1 - step, lighting.backwards == 1);
    let left = track + i32(floor(drift));
    let height = mix(heightAt(vertexAt(along, left)), heightAt(vertexAt(along, left + 1)), fract(drift));
    shadows -= lighting.fall;
    let vertex = vec2u(vertexAt(along, across));
    results[vertex.y * lighting.size.x + vertex.x] = pack2x16float(clamp(shadows - height, vec2f(-1), vec2f(6e4)));
    shadows = max(shadows, vec2f(height));
  }
}
