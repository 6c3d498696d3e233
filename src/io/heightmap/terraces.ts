// An 8-bit image of a gentle slope is a flight of flat steps. The true height is half a level up where a step meets
// the next above it, and half a level down where it meets the next below, so each step is tilted between its edges.

/** Distances are in tenths of a pixel. An edge lies half a pixel from the pixels beside it. */
const [STRAIGHT, DIAGONAL, EDGE, FAR] = [10, 14, 5, 65535];

/** A summit or a floor has one edge, and is level from this far inside it. */
const SHOULDER = 40;

/** A larger jump, in levels, was drawn on purpose, and the ground beside it stays as it is. */
const CLIFF = 8;

/** In levels. */
const MOST_SHIFT = 0.49;

/** How far each pixel is from a higher level (`sign` 1) or a lower one (−1), without leaving its own. */
function distancesToEdge(levels: Float32Array, columns: number, sign: number): Uint16Array {
  const distances = new Uint16Array(levels.length).fill(FAR);
  const reach = (at: number, from: number, length: number): void => {
    const rise = sign * (levels[from] - levels[at]);
    const distance = rise === 0 ? distances[from] + length : rise > 0 && rise <= CLIFF ? length - EDGE : FAR;
    if (distance < distances[at]) distances[at] = distance;
  };
  // One sweep from each end, looking back at the pixels that it has passed.
  for (const step of [1, -1])
    for (let count = 0, at = step > 0 ? 0 : levels.length - 1; count < levels.length; count++, at += step) {
      const [column, back] = [count % columns, at - step * columns];
      if (column > 0) reach(at, at - step, STRAIGHT);
      if (count < columns) continue;
      reach(at, back, STRAIGHT);
      if (column > 0) reach(at, back - step, DIAGONAL);
      if (column < columns - 1) reach(at, back + step, DIAGONAL);
    }
  return distances;
}

/** Moves whole levels, in place, by under half a level each. Voids stay. */
export function smoothTerraces(levels: Float32Array, columns: number): void {
  const [toHigher, toLower] = [1, -1].map((sign) => distancesToEdge(levels, columns, sign));
  for (let at = 0; at < levels.length; at++) {
    const up = toHigher[at] === FAR ? Math.max(toLower[at], SHOULDER) : toHigher[at];
    const down = toLower[at] === FAR ? Math.max(toHigher[at], SHOULDER) : toLower[at];
    levels[at] += Math.max(-MOST_SHIFT, Math.min(MOST_SHIFT, (down - up) / (down + up) / 2));
  }
}
