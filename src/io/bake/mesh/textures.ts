// The textures that a baked GLB embeds.
import type { GridWindow } from '../../../field/grid.js';
import { collectBytes } from '../../bytes.js';
import type { NamedFile } from '../../mesh/model.js';
import { png } from '../../raster/png.js';
import type { RasterLayout } from '../../raster/raster.js';
import { finishedStrips, refine, stripsOf, type Sampling } from '../strips.js';
import type { Tessellation } from './tessellation.js';
import { overGrid, overSimplified } from './tangent-space.js';

type PngStrip = ReturnType<typeof png.encode>;

function imageOf({ columns, rows }: GridWindow, range: RasterLayout['range']): RasterLayout {
  return { columns, rows, channels: 3, bits: 8, range, corner: [0, 0], spacing: 1 };
}

async function pngOf(name: string, raster: RasterLayout, strips: AsyncIterable<PngStrip>): Promise<NamedFile> {
  return { name, bytes: await collectBytes(png.join(raster, strips)) };
}

/** A PNG with `detail` texels to each cell of a window whose own normals are `coarse`. */
export function normalMapOf(
  sampling: Sampling,
  window: GridWindow,
  coarse: Float32Array,
  detail: number,
  simplified?: Tessellation,
): Promise<NamedFile> {
  const [finer, fineWindow] = refine(sampling, window, detail);
  const raster = imageOf(fineWindow, [-1, 1]);
  async function* strips(): AsyncIterable<PngStrip> {
    let row = 0;
    for await (const { heights, normals = heights } of stripsOf(finer, fineWindow, true)) {
      const turned = simplified
        ? overSimplified(normals, row, detail, coarse, window, simplified)
        : overGrid(normals, row, detail, coarse, window);
      yield png.encode(raster, turned, row);
      row += heights.length / raster.columns;
    }
  }
  return pngOf('normals.png', raster, strips());
}

/** The window's `color` map, with `detail` texels to each cell. */
export function colorMapOf(sampling: Sampling, window: GridWindow, detail: number): Promise<NamedFile> {
  const [finer, fineWindow] = refine(sampling, window, detail);
  const raster = imageOf(fineWindow, [0, 1]);
  const settings = {
    format: 'png',
    raster,
    map: 'color',
    greenDown: false,
    southFirst: false,
    checksFit: false,
  } as const;
  const strips = finishedStrips(finer, fineWindow, { name: 'encodeRaster', settings }, { map: 'color' });
  return pngOf('color.png', raster, strips as AsyncIterable<PngStrip>);
}
