// Where the tabled terms' lattices lie, and the work list that fills them. See shaders/grid/table.wgsl.
import { allTerms, warpReach } from '../../field/formula.js';
import { CELLS_PER_JOB } from '../constants.js';
import type { Values } from '../records.js';
import type { Job, PlacedStep, Span } from './work.js';

/** In cells. It covers float32's rounding of a place. */
const SLACK = 0.01;

export interface Tables {
  readonly cells: number;
  readonly jobs: Job[];
  /** The jobs of each tabled step. */
  readonly spans: ReadonlyMap<PlacedStep, Span>;
  /** The members of a Term that say where its table is, by the term's index. */
  readonly terms: ReadonlyMap<number, Values>;
}

/** For tiles whose sums reach at most `size` from their first, in x and in z. */
export function listTables(steps: readonly PlacedStep[], size: readonly [number, number]): Tables {
  const jobs: Job[] = [];
  const spans = new Map<PlacedStep, Span>();
  const terms = new Map<number, Values>();
  let cells = 0;
  for (const step of steps.filter(({ method }) => method === 'tabled')) {
    const first = jobs.length;
    const reached = step.layers.flatMap((layer) =>
      allTerms(layer).map((term) => ({
        source: term.source,
        reach: layer.terms.includes(term) ? warpReach(layer) : [0, 0],
      })),
    );
    for (const [index, { source, reach }] of reached.entries()) {
      if (!source.needsTable) continue;
      const [across, down] = [source.rates.slice(0, 2), source.rates.slice(2)].map(([byX, byZ]) => {
        const margin = Math.abs(byX) * reach[0] + Math.abs(byZ) * reach[1] + (source.tableMargin ?? 0) + SLACK;
        const low = Math.floor(Math.min(0, byX * size[0]) + Math.min(0, byZ * size[1]) - margin);
        // The tile may start anywhere in its first cell.
        return { low, length: Math.floor(Math.max(0, byX * size[0]) + Math.max(0, byZ * size[1]) + margin) + 2 - low };
      });
      const columns = across.length;
      const count = columns * down.length;
      const term = step.firstTerm + index;
      terms.set(term, { tableStart: cells, tableColumns: columns, tableCorner: [across.low, down.low] });
      for (let done = 0; done < count; done += CELLS_PER_JOB)
        jobs.push({ term, factorRow: 0, first: done, count: Math.min(CELLS_PER_JOB, count - done) });
      cells += count;
    }
    spans.set(step, { first, end: jobs.length });
  }
  return { cells, jobs, spans, terms };
}
