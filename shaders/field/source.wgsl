// What a file in sources/ supplies, for a source called NAME and the term `at`. All of it is at unit amplitude.
//
//   #if pointwise  fn NAMEAt(at, cell: vec3u, fraction: vec3f) -> Sample
//   #if tabled     fn NAMEFour(at, places: FourPlaces, damps: bool) -> FourSamples
//   #if table      fn NAMECell(at, cell: vec2u) -> mat3x4f, if it needs a table, which NAMEFour reads with `cellsAt`
//   #if factors    fn NAMEFactors(term: Term, x: Places, job: Job): see grid/factors.wgsl
//   #if weights    fn NAMEWeights(term: Term, upper: Places, lower: Places, product: u32) -> Weights
//
// Only the first is a must. Its SourceKind says whether it is tabled, and whether separable, which takes the last two.
#include "field/terms"
#include "sources/{{source}}"

struct Sample {
  found: vec4f,   // ∂/∂x, ∂/∂y and ∂/∂z per cell, and the value
  damping: vec2f, // the slope per cell with which it damps finer terms
}

// Four points of a height field: how many whole cells each lies from `cell`, and where in its own cell.
struct FourPlaces { cell: vec2u, cellsX: vec4f, cellsZ: vec4f, x: vec4f, z: vec4f }

// The slopes are those of a Sample's `damping`, and are needed only with `damps`.
struct FourSamples { values: vec4f, slopesX: vec4f, slopesZ: vec4f }

// A row of the term's factors, and its weights at the upper and the lower four rows of a block.
struct Weights { row: u32, values: mat2x4f }
