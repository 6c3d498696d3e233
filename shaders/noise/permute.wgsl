#include "field/terms"

// `table` is where the noise's 256 entries start.
fn lookUp(table: u32, index: vec4u) -> vec4u {
  let at = table + (index & vec4u(255));
  return vec4u(lookups[at.x], lookups[at.y], lookups[at.z], lookups[at.w]);
}

fn permutePoints(table: u32, x: vec4u, y: u32, z: vec4u) -> vec4u {
  return lookUp(table, lookUp(table, lookUp(table, x) + y) + z);
}
