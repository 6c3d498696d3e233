// The displaced positions, and their normals.
#include "mesh/rings"

@group(1) @binding(3) var<storage> moves: array<vec4f>;
@group(1) @binding(4) var<storage, read_write> positions: array<Vector>;
@group(1) @binding(5) var<storage, read_write> normals: array<Vector>;
@group(1) @binding(6) var<uniform> quantum: f32;

// The index of the bounding box's centre.
const CENTER = 0x40000000;

fn movedEdge(vertex: u32, other: u32) -> vec3f {
  return edgeFrom(vertex, other) + (moves[other & ~DISTINCT].xyz - moves[vertex].xyz) * SHRINK;
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let vertex = vertexOf(id, groups);
  if (vertex >= arrayLength(&spans)) { return; }
  var sum = vec3f();
  var perimeter = 0.0;
  for (var at = spans[vertex].x; at < spans[vertex].y; at++) {
    let next = movedEdge(vertex, faces[at].x);
    let previous = movedEdge(vertex, faces[at].y);
    sum += cross(next, previous);
    perimeter += length(next) + length(previous);
  }
  let position = (vec3f(vec3i(points[vertex].index) - CENTER) + moves[vertex].xyz) * quantum;
  let normal = unitOrDefault(sum, perimeter);
  positions[vertex] = Vector(position.x, position.y, position.z);
  normals[vertex] = Vector(normal.x, normal.y, normal.z);
}
