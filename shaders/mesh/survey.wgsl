// Once for each mesh: the area-weighted normal and the mean edge at every vertex.
#include "mesh/rings"

@group(1) @binding(3) var<storage, read_write> bases: array<vec4f>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let vertex = vertexOf(id, groups);
  if (vertex >= arrayLength(&spans)) { return; }
  var sum = vec3f();
  var perimeter = 0.0;
  var edges = vec2f(); // their total length, and their number
  for (var at = spans[vertex].x; at < spans[vertex].y; at++) {
    let corner = faces[at];
    let next = edgeFrom(vertex, corner.x);
    let previous = edgeFrom(vertex, corner.y);
    let lengths = vec2f(length(next), length(previous));
    let counted = vec2f(corner >= vec2u(DISTINCT));
    sum += cross(next, previous);
    perimeter += lengths.x + lengths.y;
    edges += vec2f(dot(counted, lengths), counted.x + counted.y);
  }
  // A vertex with no faces has the mesh's mean edge in place of its source edge.
  bases[vertex] = vec4f(unitOrDefault(sum, perimeter), select(points[vertex].sourceEdge, edges.x / edges.y / SHRINK, edges.y > 0));
}
