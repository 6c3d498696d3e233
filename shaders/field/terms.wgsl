// A formula as the GPU sees it. src/gpu/term-table.ts writes these buffers.
#include "field/axis"

struct Term {
  // The four lanes are the steps of x per index x, z per index z, x per index z, and z per index x. See Steps.
  stepCell: vec4u,
  stepFraction: vec4u,
  stepRest: vec4f,
  step: vec4f,         // the whole of each, rounded
  // Its x, y and z at index 0, and then the step of y per index y.
  cell: vec4u,
  fraction: vec4u,
  // What these mean is its source's own affair.
  words: vec4u,
  numbers: array<vec4f, 2>,
  source: u32,         // SOURCE_ and its name
  amplitude: f32,
  band: f32,           // the wavelength that the gate judges by, in index steps
  restY: f32,
  stepY: f32,
  // For a tabled term: where its table starts, its width, and its first cell, counted from the cell of a tile's start.
  tableStart: u32,
  tableColumns: u32,
  tableCorner: vec2u,
  // For a source that gates itself, in index steps: what the plan has gated it for, and the finest that it holds.
  whole: f32,
  finest: f32,
  pyramid: u32,        // where the description of its samples starts in `lookups`
  // For the mask of an overlay. See Layer, and Mask in src/sources/mask.ts.
  faded: f32,
  rest: f32,
  threshold: f32,
  upper: f32,
  softness: f32,
  rate: f32,
  ofGround: u32,
  warped: u32,
}

// Terms warp..first move the point. The layer is (the sum of first..end) × (the mask, whose term is end..maskEnd).
// An overlay may have several masks, whose terms say the rest.
struct Layer {
  warp: u32,
  first: u32,
  end: u32,
  maskEnd: u32,
  faded: f32,    // the mask with its term gated out
  rest: f32,     // its swing then
  threshold: f32,
  softness: f32, // 0 for a mask with no step
  damping: f32,
  // The slope of the terms first..whole goes to this plane of the checkpoints, unless that is NO_PLANE.
  whole: u32,
  plane: u32,
  // Of an overlay: its blend, and its operation as in a Stage.
  blend: u32,
  operation: u32,
  operands: u32,
  weight: f32,
  band: f32,
}

// Adds the layers first..end to the ground beneath, applies its overlays, and may then put it through an operator.
struct Stage {
  first: u32,
  end: u32,
  operation: u32, // OPERATOR_ and its name, or 0 for none
  operands: u32,  // where they start in `lookups`
  weight: f32,
  band: f32,
  plane: u32,     // of the checkpoint that holds the ground before its overlays and its operator
  binTerm: u32,   // 0 if it has no overlays
  @size(16) bins: u32,
}

@group(0) @binding(0) var<storage> terms: array<Term>;
@group(0) @binding(1) var<uniform> layers: array<Layer, MOST_LAYERS>;
@group(0) @binding(2) var<storage> lookups: array<u32>;
@group(0) @binding(3) var<uniform> stages: array<Stage, MOST_STAGES>;

fn operand(at: u32) -> f32 { return bitcast<f32>(lookups[at]); }

// A term's x, y and z at an index.
fn placeOf(at: u32, index: vec3u) -> Places {
  let term = &terms[at];
  let origin = Places((*term).cell, (*term).fraction);
  let parts = advance(Steps((*term).stepCell, (*term).stepFraction, (*term).stepRest), index.xzzx);
  var place = addPlaces(origin, Places(parts.cell.xxyy * vec4u(1, 0, 1, 0), parts.fraction.xxyy * vec4u(1, 0, 1, 0)));
  place = addPlaces(place, Places(parts.cell.zzww * vec4u(1, 0, 1, 0), parts.fraction.zzww * vec4u(1, 0, 1, 0)));
#if space
  let stepY = Steps(origin.cell.wwww, origin.fraction.wwww, vec4f((*term).restY));
  place = addPlaces(place, advance(stepY, vec4u(0, index.y, 0, 0)));
#endif
  return place;
}

// The x of a separable term at four columns.
fn alongX(term: Term, columns: vec4u) -> Places {
  let steps = Steps(term.stepCell.xxxx, term.stepFraction.xxxx, term.stepRest.xxxx);
  return addPlaces(Places(term.cell.xxxx, term.fraction.xxxx), advance(steps, columns));
}

// Its z at four rows.
fn alongZ(term: Term, rows: vec4u) -> Places {
  let steps = Steps(term.stepCell.yyyy, term.stepFraction.yyyy, term.stepRest.yyyy);
  return addPlaces(Places(term.cell.zzzz, term.fraction.zzzz), advance(steps, rows));
}
