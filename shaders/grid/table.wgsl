// Tabled terms, first pass. On a height field y is one number, so a lattice is cut at that y once, as far as the tile and
// its warp reach. A workgroup takes a job, and an invocation one cell. What its twelve numbers mean is up to the source.
#include "grid/tile"
#include "field/source"

@group(1) @binding(2) var<storage> jobs: array<Job>;
@group(1) @binding(3) var<storage, read_write> tables: array<mat3x4f>;
// For each term, where its table would hold the cell (0, 0). Addresses wrap, as cells do.
@group(1) @binding(4) var<storage, read_write> origins: array<u32>;

@compute @workgroup_size(CELLS_PER_JOB)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let job = jobs[run.first + group.x];
  if (lane >= job.count) { return; }
  let at = job.term;
  let number = job.first + lane;
  let start = terms[at].tableStart;
  let columns = terms[at].tableColumns;
  let corner = placeOf(at, vec3u(tile.first.x, 0, tile.first.y)).cell.xz + terms[at].tableCorner;
  let cell = corner + columnAndRow(number, columns);
  if (number == 0) { origins[at] = start - corner.x - corner.y * columns; }
  if (terms[at].source == SOURCE_{{source}}) { tables[start + number] = {{source}}Cell(at, cell); }
}
