// The twin of the values of shaders/render/pattern.wgsl.

function cornerAt(column: number, row: number): number {
  const seed = (Math.imul(column & 255, 0x8da6b343) + Math.imul(row & 255, 0xd8163841)) | 0;
  return Math.imul(seed ^ (seed >>> 15), 0x846ca68b) / 2 ** 31;
}

function pattern(x: number, y: number): number {
  const [column, row] = [Math.floor(x), Math.floor(y)];
  const across = (x - column) ** 2 * (3 - 2 * (x - column));
  const down = (y - row) ** 2 * (3 - 2 * (y - row));
  const upper = (1 - across) * cornerAt(column, row) + across * cornerAt(column + 1, row);
  const lower = (1 - across) * cornerAt(column, row + 1) + across * cornerAt(column + 1, row + 1);
  return upper + down * (lower - upper);
}

/** Each octave fades out where its cells are smaller than `footprint`. */
export function patternOctaves(x: number, y: number, footprint: number, count: number, gain: number): number {
  let sum = 0;
  for (let octave = 0, weight = 1, cells = footprint; octave < count && cells < 0.5; octave++) {
    sum += weight * Math.min(1, 2 - 4 * cells) * pattern(x, y);
    const turned = 2 * x - y + 0.37;
    y = x + 2 * y + 0.37;
    x = turned;
    weight *= gain;
    cells *= Math.sqrt(5);
  }
  return sum;
}
