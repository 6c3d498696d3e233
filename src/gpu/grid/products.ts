// The work lists of the separable passes. See docs/architecture.md.
import { allTerms } from '../../field/formula.js';
import { factorsOf, type Term } from '../../sources/source.js';
import { BLOCK } from '../constants.js';
import type { Job, PlacedStep, Span } from './work.js';

/** Products that the product pass adds in one round. */
const ROUND = 4;

/** Lattice rows that one invocation of the factors pass fills. */
const ROWS_PER_JOB = 16;

const PADDING: Job = { term: 0, factorRow: 0, first: 0, count: 0 };

/** A job of the weights pass, and the share of the rows of blocks in which its weights are not all 0. */
interface Product {
  readonly job: Job;
  readonly share: number;
}

export interface Products {
  readonly factorJobs: Job[];
  readonly factorRows: number;
  /** The products of one row of blocks. */
  readonly weightJobs: Job[];
  /** For each separable step, those of its terms and of its mask. */
  readonly spans: ReadonlyMap<PlacedStep, { sum: Span; mask?: Span }>;
}

/** The most lattice rows that bound the cells under `rows` grid rows. The margin covers the fixed point's rounding. */
function latticeRows(rows: number, step: number): number {
  return Math.ceil((rows - 1) * step + 1e-6) + 2;
}

/** For tiles of at most `blockRows` rows of blocks. */
export function listProducts(steps: readonly PlacedStep[], spacing: number, blockRows: number): Products {
  const factorJobs: Job[] = [];
  let factorRows = 0;
  const productsOf = (of: Term, term: number): Product[] => {
    const { parts, perLatticeRow } = factorsOf(of);
    const factorRow = factorRows;
    const step = spacing / of.source.wavelength;
    // The last block reads its full share of rows, wherever it starts.
    const rows = perLatticeRow ? Math.ceil((blockRows - 1) * BLOCK * step + 1e-6) + latticeRows(BLOCK, step) : 1;
    for (let first = 0; first < rows; first += ROWS_PER_JOB)
      factorJobs.push({ term, factorRow, first, count: Math.min(ROWS_PER_JOB, rows - first) });
    factorRows += parts * rows;
    // A block always needs two lattice rows, and one more for each that it crosses.
    return Array.from({ length: parts * (perLatticeRow ? latticeRows(BLOCK, step) : 1) }, (_, first) => ({
      job: { term, factorRow, first, count: 1 },
      share: perLatticeRow ? Math.min(1, (BLOCK - 1) * step + 2 - Math.floor(first / parts)) : 1,
    }));
  };

  const weightJobs: Job[] = [];
  const spanOf = (products: Product[][]): Span => {
    const first = weightJobs.length;
    const rarestFirst = products.flat().sort((a, b) => a.share - b.share);
    const padding = Math.max(1, Math.ceil(rarestFirst.length / ROUND)) * ROUND - rarestFirst.length;
    for (let n = 0; n < padding; n++) weightJobs.push(PADDING);
    for (const { job } of rarestFirst) weightJobs.push(job);
    return { first, end: weightJobs.length };
  };
  const spans = new Map(
    steps
      .filter(({ method }) => method === 'separable')
      .map((step) => {
        const [layer] = step.layers;
        const products = allTerms(layer).map((term, index) => productsOf(term, step.firstTerm + index));
        return [step, { sum: spanOf(products.splice(0, layer.terms.length)), mask: layer.mask && spanOf(products) }];
      }),
  );
  return { factorJobs, factorRows, weightJobs, spans };
}
