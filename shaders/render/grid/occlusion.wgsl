// Soft ambient occlusion: how far the ground around a vertex rises above the straight line through it, along four
// lines and at six distances. An even slope hides nothing, since the normal already accounts for it.
#include "render/grid/light"

fn hidden(vertex: vec2i, here: f32, reach: vec2i) -> f32 {
  let hollow = (heightAt(vertex + reach) + heightAt(vertex - reach) - 2 * here) / length(vec2f(reach));
  return hollow * inverseSqrt(1 + hollow * hollow);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (any(id.xy >= lighting.size)) { return; }
  let vertex = vec2i(id.xy);
  let here = heightAt(vertex);
  var sum = 0.0;
  var reach = vec2i(1, 0);
  loop {
    let diagonal = vec2i(reach.x - reach.y, reach.x + reach.y);
    sum += hidden(vertex, here, reach) + hidden(vertex, here, vec2i(-reach.y, reach.x));
    sum += hidden(vertex, here, diagonal) + hidden(vertex, here, vec2i(-diagonal.y, diagonal.x));
    // Further by √5 and turned, so that no line repeats.
    reach = vec2i(2 * reach.x - reach.y, reach.x + 2 * reach.y);
    if (dot(reach, reach) > 4000) { break; }
  }
  results[id.y * lighting.size.x + id.x] = bitcast<u32>(clamp(0.1 + sum / 18, 0, 0.7));
}
