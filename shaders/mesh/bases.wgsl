// Once for each mesh: the area-weighted normal and the mean edge at every vertex.
#include "mesh/gather"

@group(1) @binding(3) var<storage, read_write> bases: array<vec4f>;

fn edgeTo(vertex: u32, other: u32) -> vec3f { return edgeFrom(vertex, other); }

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let vertex = vertexOf(id, groups);
  if (vertex >= arrayLength(&spans)) { return; }
  let ring = ringAround(vertex);
  // A vertex with no faces has the mesh's mean edge in place of its source edge.
  let edge = select(points[vertex].sourceEdge, ring.edges.x / ring.edges.y / SHRINK, ring.edges.y > 0);
  bases[vertex] = vec4f(ring.normal, edge);
}
