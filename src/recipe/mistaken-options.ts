// Some public functions were released passing over options that they do not know. To throw now would break programs that
// work, so they warn. A new function takes a strict schema instead.
import { show, suggest } from './validate.js';

const GRID = ['size', 'extent', 'center', 'gate'];
const SAMPLE = ['time', 'edge', 'gate'];

/** A test holds these against the declared types. */
export const knownOptions = {
  sampleHeight: SAMPLE,
  sampleNormal: [...SAMPLE, 'step'],
  sampleSurface: [...GRID, 'time'],
  raycast: [...GRID, 'time', 'distance'],
  generateGrid: [...GRID, 'window', 'time', 'normals'],
  vertexNormals: ['weld'],
  readMesh: ['readFile', 'dracoWasmUrl'],
  createGpuGrid: [...GRID, 'window', 'output'],
  'GpuGrid.encode': ['time', 'center', 'timestampWrites'],
  createGpuMesh: ['weld', 'sourceEdge', 'weights', 'gate'],
  'GpuMesh.encode': ['time', 'timestampWrites'],
  createGpuClipmap: ['format', 'size', 'spacing', 'gate', 'antialias', 'sky'],
  'GpuClipmap.encode': ['target', 'camera', 'time'],
  'GpuClipmap.sampleSurface': ['time'],
} satisfies Record<string, readonly string[]>;

type Caller = keyof typeof knownOptions;

const warned = new Set<string>();

/** `key` is undefined where the options are no object at all. */
function warnOnce(caller: Caller, options: unknown, key?: string): void {
  const mistake = `${caller} ${key}`;
  if (warned.has(mistake)) return;
  warned.add(mistake);
  const known = knownOptions[caller];
  console.warn(
    key === undefined
      ? `terrawave: ${caller} ignores ${show(options)} in the place of its options. Give an object: { ${known.join(', ')} }.`
      : `terrawave: ${caller} ignores the option ${show(key)}. ${suggest(key, known)}`,
  );
}

/** Warns on the console, once for each mistake. Right options allocate nothing, so a point query can afford it. */
export function warnOfMistakes(caller: Caller, options: unknown): void {
  if (options === undefined || options === null) return;
  if (typeof options !== 'object' || Array.isArray(options) || ArrayBuffer.isView(options))
    return warnOnce(caller, options);
  for (const key in options) if (!knownOptions[caller].includes(key)) warnOnce(caller, options, key);
}
