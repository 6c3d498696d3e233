// How far each vertex moves along its normal, under its own gate, and the share of the terms that it carries.
#include "mesh/rings"
#include "mesh/gate"

@group(1) @binding(3) var<storage> bases: array<vec4f>;
@group(1) @binding(4) var<storage, read_write> moves: array<vec4f>;
@group(1) @binding(5) var<uniform> field: MeshField;
@group(1) @binding(6) var<storage> weights: array<f32>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let vertex = vertexOf(id, groups);
  if (vertex >= arrayLength(&spans)) { return; }
  let base = bases[vertex];
  reliefWeight = weights[vertex];
  let height = fieldAt(field.stageCount, probeAt(points[vertex].index, base.w, points[vertex].sourceEdge, 0))[0].w;
  var carried = 0.0;
  for (var index = 0u; index < field.layerCount; index++) {
    for (var at = layers[index].first; at < layers[index].end; at++) { carried += bandGate(terms[at].band, base.w); }
  }
  moves[vertex] = vec4f(base.xyz * (height / field.quantum), carried / max(field.terms, 1));
}
