const BEYOND_ANY_GRID = 2 ** 29;

/** The grid points that one triangle covers, its edges included, and planes over them. */
export class Footprint {
  /** The column and the row of its first corner. */
  x = 0;
  y = 0;
  /** Twice its area. */
  area = 0;
  top = 0;
  bottom = 0;
  /** The first and the last column of the row that `cut` was given. Where it has no point, the first is the greater. */
  first = 0;
  last = 0;
  /** From the first corner to the second, and to the third. */
  #bx = 0;
  #by = 0;
  #cx = 0;
  #cy = 0;

  /** The corners wind as those of `gridIndices` do. */
  place(ax: number, ay: number, bx: number, by: number, cx: number, cy: number): void {
    this.x = ax;
    this.y = ay;
    this.#bx = bx - ax;
    this.#by = by - ay;
    this.#cx = cx - ax;
    this.#cy = cy - ay;
    this.area = this.#by * this.#cx - this.#bx * this.#cy;
    this.top = Math.min(ay, by, cy);
    this.bottom = Math.max(ay, by, cy);
  }

  /** `area` times the slope along a row, of a plane that rises by these from the first corner to the other two. */
  slopeX(toSecond: number, toThird: number): number {
    return toThird * this.#by - toSecond * this.#cy;
  }

  slopeY(toSecond: number, toThird: number): number {
    return toSecond * this.#cx - toThird * this.#bx;
  }

  /** How far that plane has risen at a point. */
  riseAt(column: number, row: number, toSecond: number, toThird: number): number {
    return (
      (this.slopeX(toSecond, toThird) * (column - this.x) + this.slopeY(toSecond, toThird) * (row - this.y)) / this.area
    );
  }

  /** Finds `first` and `last` for a row from `top` to `bottom`. */
  cut(row: number): void {
    const down = row - this.y;
    this.first = 0;
    this.last = BEYOND_ANY_GRID;
    this.#narrow(0, 0, this.#bx, this.#by, down);
    this.#narrow(this.#bx, this.#by, this.#cx - this.#bx, this.#cy - this.#by, down);
    this.#narrow(this.#cx, this.#cy, -this.#cx, -this.#cy, down);
  }

  /** Keeps what lies inside the edge from (x, y) that goes `across` and `along`. */
  #narrow(x: number, y: number, across: number, along: number, down: number): void {
    if (along === 0) return;
    const crossing = this.x + x + (across * (down - y)) / along;
    if (along > 0) {
      if (crossing > this.first) this.first = Math.ceil(crossing) | 0;
    } else if (crossing < this.last) this.last = Math.floor(crossing) | 0;
  }
}
