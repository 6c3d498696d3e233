// The displaced positions, and their normals.
#include "mesh/gather"
#include "vector"

@group(1) @binding(3) var<storage> moves: array<vec4f>;
@group(1) @binding(4) var<storage, read_write> positions: array<Vector>;
@group(1) @binding(5) var<storage, read_write> normals: array<Vector>;
@group(1) @binding(6) var<uniform> quantum: f32;

// The index of the bounding box's centre.
const CENTER = 0x40000000;

fn edgeTo(vertex: u32, other: u32) -> vec3f {
  return edgeFrom(vertex, other) + (moves[other & ~DISTINCT].xyz - moves[vertex].xyz) * SHRINK;
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let vertex = vertexOf(id, groups);
  if (vertex >= arrayLength(&spans)) { return; }
  let position = (vec3f(vec3i(points[vertex].index) - CENTER) + moves[vertex].xyz) * quantum;
  let normal = ringAround(vertex).normal;
  positions[vertex] = Vector(position.x, position.y, position.z);
  normals[vertex] = Vector(normal.x, normal.y, normal.z);
}
