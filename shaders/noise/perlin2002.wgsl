#include "noise/permute"

// One axis of the sixteen gradients, stored as component + 1 in two bits each, lowest first.
fn perlinComponent(components: u32, pick: vec4u) -> vec4f {
  return vec4f(vec4i((vec4u(components) >> (2 * pick)) & vec4u(3))) - 1;
}

fn perlin2002Corners(table: u32, x: vec4u, y: u32, z: vec4u) -> Corners {
  let pick = permutePoints(table, x, y, z) & vec4u(15);
  return Corners(
    vec4f(),
    perlinComponent(0x46552222u, pick),
    perlinComponent(0x2222550au, pick),
    perlinComponent(0x190a0a55u, pick),
  );
}
