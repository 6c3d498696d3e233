// Cuts single leaves out of a near crown's triangles. Each cell of a lattice holds one, at its own angle.
#include "noise/hash"
#include "render/forest/vertex"

// The lattice is bent, so that no rows show. For needles its cells are long, and point away from the trunk.
fn placeAmongLeaves(corner: ModelCorner) -> vec3f {
  let local = corner.local;
  let radial = vec3f(1.6 * atan2(local.z, local.x + 1e-6), 3 * local.y, 0.7 * length(local.xz));
  return list.leaves * select(local, radial, list.needles > 0) + 1.3 * sin(31 * local.yzx) + 3 * corner.normal;
}

// A leaf's brightness, or 0 between leaves. They grow together, and alike, as their cells shrink to a few pixels.
fn leafAt(place: vec3f, footprint: f32) -> f32 {
  let cell = bitcast<vec3u>(vec3i(floor(place)));
  let random = unpack4x8unorm(hashPoints(0, vec4u(cell.x), cell.y, vec4u(cell.z)).x);
  let axis = normalize(random.xyz - 0.499);
  let offset = fract(place) - 0.5;
  let along = dot(offset, axis);
  let merged = smoothstep(0.2, 0.7, footprint);
  // It comes to a point at both ends.
  let edge = 0.4 - 1.1 * along * along + 1.4 * merged;
  return select(0, mix(0.8 + 0.45 * random.w, 1, merged), length(offset - along * axis) < edge);
}
