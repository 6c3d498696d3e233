// The memory that a level is computed in. It is apart from the CPU's other workspace, which is in use when erosion is read.
import bytes from '../wasm/erode.ts?wasm';
import { cut, fill } from './rounds.js';
import { PLANES } from './sheet.js';

/** Nodes along the side of the largest window, with its apron. */
export const LARGEST_SIDE = 704;

const PAGES = Math.ceil((4 * PLANES.length * LARGEST_SIDE * LARGEST_SIDE) / 2 ** 16);

export interface ErosionWorkspace {
  readonly words: Int32Array;
  readonly fill: typeof fill;
  readonly cut: typeof cut;
}

type Kernels = Record<'fill' | 'route' | 'follow' | 'gather' | 'wear', (...addressesAndLaws: number[]) => void>;

export function simdWorkspace(): ErosionWorkspace {
  const memory = new WebAssembly.Memory({ initial: PAGES, maximum: PAGES });
  const kernels = new WebAssembly.Instance(new WebAssembly.Module(bytes), { env: { memory } }).exports as Kernels;
  const places = (...planes: Int32Array[]): number[] => planes.map(({ byteOffset }) => byteOffset);
  return {
    words: new Int32Array(memory.buffer),
    fill({ columns, rows, surface, nextSurface, goal, hash }, { leastDrop }) {
      kernels.fill(columns, rows, ...places(surface, nextSurface, goal, hash), leastDrop);
    },
    cut(
      { columns, rows, surface, nextSurface, flow, nextFlow, slopes, input, hash },
      law,
      { locked, slack, hardening },
    ) {
      const { leastDrop, deepestCut, sea, river, riverSpan, bedrockShift } = law;
      const limits = [leastDrop, deepestCut, sea, river, riverSpan, bedrockShift, hardening];
      kernels.route(columns, rows, ...places(surface, hash, nextFlow));
      kernels.follow(columns, rows, ...places(surface, nextSurface, flow, nextFlow), locked);
      kernels.gather(columns, rows, ...places(surface, flow, nextFlow), sea, law.trunk, slack);
      kernels.wear(columns, rows, ...places(surface, nextSurface, nextFlow, slopes, input), ...limits);
    },
  };
}

export function plainWorkspace(): ErosionWorkspace {
  return { words: new Int32Array((PAGES * 2 ** 16) / 4), fill, cut };
}

let shared: ErosionWorkspace | undefined;

export function getErosionWorkspace(): ErosionWorkspace {
  try {
    return (shared ??= simdWorkspace());
  } catch {
    // A page's Content Security Policy may forbid WebAssembly, and an engine may lack it or its SIMD.
    return (shared = plainWorkspace());
  }
}
