// Boulders ride on the displaced ground. src/render/mesh/boulders.ts writes their seats.
#include "vector"

struct Seat { corners: vec3u, shade: f32, shares: vec3f, smoothness: f32, color: vec3f }

@group(3) @binding(0) var<storage> ground: array<Vector>;
@group(3) @binding(1) var<storage> seats: array<Seat>;

fn groundAt(vertex: u32) -> vec3f { return vec3f(ground[vertex].x, ground[vertex].y, ground[vertex].z); }

fn seated(offset: vec3f, owner: u32) -> vec3f {
  let corners = seats[owner].corners;
  return mat3x3f(groundAt(corners.x), groundAt(corners.y), groundAt(corners.z)) * seats[owner].shares + offset;
}
