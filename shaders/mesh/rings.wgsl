// A mesh as src/mesh/rings.ts packs it. WGSL has no float atomics, so each vertex gathers from the faces around it,
// which is deterministic too.

// Differences of integer positions are exact, however small an edge is beside the whole mesh.
struct Point { index: vec3u, sourceEdge: f32 }

@group(1) @binding(0) var<storage> points: array<Point>;
// Where each vertex's faces start and end in `faces`.
@group(1) @binding(1) var<storage> spans: array<vec2u>;
// A face's next and previous vertex. The top bit marks the one mention of each distinct edge.
@group(1) @binding(2) var<storage> faces: array<vec2u>;

const DISTINCT = 0x80000000u;

// Index steps are scaled by this, so that squared cross products stay inside float32.
const SHRINK = 0x1p-16;

fn vertexOf(id: vec3u, groups: vec3u) -> u32 { return id.y * groups.x * 64 + id.x; }

fn edgeFrom(vertex: u32, other: u32) -> vec3f {
  return vec3f(bitcast<vec3i>(points[other & ~DISTINCT].index - points[vertex].index)) * SHRINK;
}
