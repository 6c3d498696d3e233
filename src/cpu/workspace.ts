// Sums of weighted rows, in WebAssembly SIMD where the host allows it.
import kernelBytes from '../wasm/add-products.ts?wasm';

/** Products added per pass over a row. More a pass means fewer loads and stores of the sum. */
export const BATCH = 8;

/** The float64s in the workspace: 4 MiB. It never grows, since WebAssembly's memory cannot shrink again. */
export const WORKSPACE_LENGTH = 2 ** 19;

const NUMBERS_PER_PAGE = 2 ** 13;

export interface Workspace {
  readonly numbers: Float64Array;
  /**
   * Adds `BATCH` successive rows, each times its weight, to the row at `sum`. The first three are places in `numbers`.
   * A row holds `stride` numbers, which is even.
   */
  readonly addProducts: (sum: number, weights: number, rows: number, stride: number) => void;
}

function simdWorkspace(): Workspace {
  const pages = WORKSPACE_LENGTH / NUMBERS_PER_PAGE;
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(kernelBytes), { env: { memory } });
  return { numbers: new Float64Array(memory.buffer), addProducts: exports.addProducts as Workspace['addProducts'] };
}

/** The twin of src/wasm/add-products.ts. */
function scalarWorkspace(): Workspace {
  const numbers = new Float64Array(WORKSPACE_LENGTH);
  const addProducts: Workspace['addProducts'] = (sum, weights, rows, stride) => {
    const [w0, w1, w2, w3, w4, w5, w6, w7] = numbers.subarray(weights, weights + BATCH);
    const pair = (weight: number, nextWeight: number, at: number): number =>
      weight * numbers[at] + nextWeight * numbers[at + stride];
    for (let to = sum, from = rows; to < sum + stride; to++, from++) {
      const low = pair(w0, w1, from) + pair(w2, w3, from + 2 * stride);
      const high = pair(w4, w5, from + 4 * stride) + pair(w6, w7, from + 6 * stride);
      numbers[to] += low + high;
    }
  };
  return { numbers, addProducts };
}

let shared: Workspace | undefined;

/** This thread's one workspace. Its contents last only until the next grid is computed. */
export function getWorkspace(): Workspace {
  try {
    return (shared ??= simdWorkspace());
  } catch {
    // A page's Content Security Policy may forbid WebAssembly, and an engine may lack it or its SIMD.
    return (shared = scalarWorkspace());
  }
}
