// The gate at each vertex or pixel of a mesh. src/gpu/mesh/gpu-mesh.ts writes the uniform that holds `MeshField`.
#include "field/layers"

struct MeshField {
  quantum: f32,    // the length of one index step
  stageCount: u32,
  layerCount: u32,
  nyquist: f32,    // 0 with the gate off
  fade: f32,
  useSource: f32,  // 1 to add only what the source mesh could not hold
  terms: f32,      // how many waves and octaves there are
}

// The share of the relief that this vertex or pixel takes. Set it before evaluating the field.
var<private> reliefWeight: f32;

fn bandGate(band: f32, edge: f32) -> f32 {
  let excess = band - field.nyquist * edge;
  return select(saturate(excess / max(field.fade * edge, 1e-20)), 1, excess >= field.fade * edge);
}

fn weigh(band: f32, probe: Probe, summed: bool) -> vec2f {
  let carried = bandGate(band, probe.edge);
  let missing = select(1, 1 - bandGate(band, probe.sourceEdge), summed && field.useSource > 0) * select(1, reliefWeight, summed);
#if shading
  return missing * vec2f(carried, mix(carried, 1, pixelGate(band, probe.footprint)));
#else
  return vec2f(missing * carried);
#endif
}

fn probeAt(index: vec3u, edge: f32, sourceEdge: f32, footprint: f32) -> Probe {
  return Probe(index, vec3f(), footprint, edge, sourceEdge, (field.nyquist + field.fade) * edge);
}
