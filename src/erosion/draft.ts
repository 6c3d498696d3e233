import { Erosion, type Channel, type NodeWindow } from './erosion.js';

/** A window of one level. */
export interface Lack {
  readonly level: number;
  readonly nodes: NodeWindow;
}

/** An erosion whose `read` computes no tile. It makes do with a coarser level, or with the ground as it was. */
export class DraftErosion extends Erosion {
  #lacks: Lack[] | undefined = [];

  /** The windows that it has had to guess. After this it keeps no more count of them. */
  takeLacks(): Lack[] {
    const lacks = this.#lacks ?? [];
    this.#lacks = undefined;
    return lacks;
  }

  override read(
    level: number,
    channel: Channel,
    left: number,
    top: number,
    columns: number,
    dst: Float32Array,
  ): Float32Array {
    const rows = Math.floor(dst.length / columns);
    if (this.has(level, left, top, columns, rows)) return super.read(level, channel, left, top, columns, dst);
    const nodes = { left, top, columns, rows };
    this.#lacks?.push({ level, nodes });
    for (let coarser = level + 1; coarser < this.settings.levels; coarser++) {
      const step = 2 ** (coarser - level);
      const [first, upper] = [Math.floor(left / step), Math.floor(top / step)];
      const width = Math.floor((left + columns - 1) / step) - first + 2;
      const depth = Math.floor((top + rows - 1) / step) - upper + 2;
      if (!this.has(coarser, first, upper, width, depth)) continue;
      const known = super.read(coarser, channel, first, upper, width, new Float32Array(width * depth));
      for (let z = 0; z < rows; z++)
        for (let x = 0; x < columns; x++)
          dst[z * columns + x] = between(known, width, (left + x) / step - first, (top + z) / step - upper);
      return dst;
    }
    // Where `land` is 0, the ground beneath shows.
    return dst.fill(channel === 'water' ? -this.settings.cell : 0);
  }
}

function between(nodes: Float32Array, width: number, x: number, z: number): number {
  const at = Math.floor(z) * width + Math.floor(x);
  const upper = nodes[at] + (x % 1) * (nodes[at + 1] - nodes[at]);
  const lower = nodes[at + width] + (x % 1) * (nodes[at + width + 1] - nodes[at + width]);
  return upper + (z % 1) * (lower - upper);
}
