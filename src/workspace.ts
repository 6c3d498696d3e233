// The memory that the CPU's kernels work in. They run as WebAssembly SIMD where the host allows it.

const MIB = 2 ** 20;

/** In bytes. The memory never grows, since WebAssembly's cannot shrink again. */
export const REGIONS = {
  /** The rows of separable terms. */
  rows: { start: 0, bytes: 4 * MIB },
  /** The points of a tile, and their sums. */
  tile: { start: 4 * MIB, bytes: MIB / 2 },
  /** Where they lie in one octave's lattice, and its table. Few tables are a hundredth of this. */
  table: { start: 4.5 * MIB, bytes: 11 * MIB },
};

const BYTES = REGIONS.table.start + REGIONS.table.bytes;
const PAGES = BYTES / 2 ** 16;

export interface Workspace {
  readonly doubles: Float64Array;
  readonly singles: Float32Array;
  readonly integers: Int32Array;
  readonly memory?: WebAssembly.Memory;
}

let shared: Workspace | undefined;

/** This thread's one workspace. Its contents last only until the next grid is computed. */
export function getWorkspace(): Workspace {
  if (shared) return shared;
  const memory = 'WebAssembly' in globalThis ? new WebAssembly.Memory({ initial: PAGES, maximum: PAGES }) : undefined;
  const buffer = memory?.buffer ?? new ArrayBuffer(BYTES);
  return (shared = {
    doubles: new Float64Array(buffer),
    singles: new Float32Array(buffer),
    integers: new Int32Array(buffer),
    memory,
  });
}

/** Returns the getter of what a file in src/wasm exports. Where that cannot run, it gives their JavaScript twins. */
export function kernelsOf<Kernels>(bytes: BufferSource, twins: Kernels): () => Kernels {
  let kernels: Kernels | undefined;
  const load = (): Kernels => {
    try {
      const env = { memory: getWorkspace().memory as WebAssembly.Memory };
      return new WebAssembly.Instance(new WebAssembly.Module(bytes), { env }).exports as Kernels;
    } catch {
      // A page's Content Security Policy may forbid WebAssembly, and an engine may lack it or its SIMD.
      return twins;
    }
  };
  return () => (kernels ??= load());
}
