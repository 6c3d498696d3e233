// A window's mesh file, and the progress of making it.
import { lazyFilesOf } from '../../mesh/formats.js';
import type { Channel, LazyFile, LazyMesh } from '../../mesh/lazy-mesh.js';
import { wholeOf, type Sampling } from '../strips.js';
import { unitOf } from './coordinates.js';
import { isSimplified, upOf } from './settings.js';
import { simplifiedTessellation, fullTessellation } from './tessellation.js';
import { terrainMesh, type MeshOrder } from './terrain-mesh.js';
import { requireFewEnough } from './triangle-limit.js';

export interface MeshFigures {
  readonly triangles: number;
  /** The largest vertical distance from any height of the grid, in the terrain's units. */
  readonly error: number;
  /** A solid's width, depth and height: in millimetres, if it has a `printSize`. */
  readonly size?: readonly [number, number, number];
}

export interface MeshFile {
  readonly figures: MeshFigures;
  readonly chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
}

/** The parts of a progress bar that stand for computing, and for any simplifying. Writing takes the rest. */
const [COMPUTING, SIMPLIFYING] = [0.25, 0.6];

/** A channel that tells how far it has been read. */
function watched({ size, read }: Channel): Channel & { furthest: number } {
  const channel = {
    size,
    furthest: 0,
    read(index: number, dst: Float64Array) {
      if (index > channel.furthest) channel.furthest = index;
      read(index, dst);
    },
  };
  return channel;
}

/** Gives a function that takes the share done of a step that stands for so many samples. */
function stepOf({ pace }: Sampling, samples: number): (done: number) => Promise<void> {
  let before = 0;
  return (done) => {
    const more = done - before;
    before = done;
    return pace(more * samples);
  };
}

async function filesOf(mesh: LazyMesh, { format, meshopt }: MeshOrder): Promise<LazyFile[]> {
  const name = `terrain.${format}`;
  return meshopt ? (await import('../../mesh/gltf-meshopt.js')).writeMeshoptGlb(mesh, name) : lazyFilesOf(mesh, name);
}

async function* chunksOf(
  mesh: LazyMesh,
  order: MeshOrder,
  pace: (done: number) => Promise<void>,
): AsyncIterable<Uint8Array> {
  const [position, corners] = [watched(mesh.position), watched(mesh.corners)];
  const [file] = await filesOf({ ...mesh, position, corners }, order);
  for (const chunk of file.chunks) {
    yield chunk;
    await pace((position.furthest / mesh.vertices + corners.furthest / mesh.triangles) / 2);
  }
}

function sizeOf({ box: { low, high } }: LazyMesh, order: MeshOrder): MeshFigures['size'] {
  const [x, y, z] = high.map((end, axis) => (end - low[axis]) / unitOf(order));
  return upOf(order, order.format) === 'z' ? [x, y, z] : [x, z, y];
}

/** Computes a window's mesh. Its file is made as the chunks are read. */
export async function meshFileOf(sampling: Sampling, order: MeshOrder): Promise<MeshFile> {
  const { window, detail, solid } = order;
  const samples = window.columns * window.rows * detail ** 2;
  const computing = { ...sampling, pace: (computed: number) => sampling.pace(COMPUTING * computed) };
  await requireFewEnough(sampling, order);
  const data = await wholeOf(computing, window);
  const grid = { columns: window.columns, rows: window.rows, heights: data.heights };

  const share = isSimplified(order) ? SIMPLIFYING : 0;
  const simplifying = stepOf(sampling, share * samples);
  const tessellation = share > 0 ? await simplifiedTessellation(grid, order, simplifying) : fullTessellation(grid);
  await simplifying(1);

  const mesh = await terrainMesh(computing, order, data, tessellation);
  return {
    figures: { triangles: mesh.triangles, error: tessellation.error, ...(solid && { size: sizeOf(mesh, order) }) },
    chunks: chunksOf(mesh, order, stepOf(sampling, (1 - COMPUTING - share) * samples)),
  };
}
