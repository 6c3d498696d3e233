// Picks a stage's operator. A file in operators/ supplies, for an operator called NAME:
//
//   fn NAMEOf(operands: u32, heights: vec4f, weights: vec4f) -> Mapped
//
// It takes four heights, each with the gate's weight, and reads its own numbers with `operand`, from `operands` on.
#include "field/terms"
#include "operators/{{operator}}"

// New heights, and how fast each changes with the old.
struct Mapped { heights: vec4f, rates: vec4f }

fn operate(stage: Stage, heights: vec4f, weights: vec4f) -> Mapped {
  var mapped = Mapped(heights, vec4f(1));
  if (stage.operation == OPERATOR_{{operator}}) { mapped = {{operator}}Of(stage.operands, heights, weights); }
  return mapped;
}
