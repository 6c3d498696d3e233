/**
 * The largest vertical distance between a grid's heights and some triangles, or Infinity if they leave a point uncovered.
 * `corners` has the column, the height and the row of each corner, as a file rounded them. It shares no code with the simplifier.
 */
export function meshError(corners, heights, columns) {
  const covered = new Uint8Array(heights.length);
  let largest = 0;
  for (let at = 0; at < corners.length; at += 9) {
    const [ax, ah, ay, bx, bh, by, cx, ch, cy] = corners.subarray(at, at + 9);
    const area = (by - cy) * (ax - cx) + (cx - bx) * (ay - cy);
    const [west, east] = [Math.min(ax, bx, cx), Math.max(ax, bx, cx)].map(Math.round);
    const [north, south] = [Math.min(ay, by, cy), Math.max(ay, by, cy)].map(Math.round);
    for (let y = north; y <= south; y++) {
      for (let x = west; x <= east; x++) {
        const a = ((by - cy) * (x - cx) + (cx - bx) * (y - cy)) / area;
        const b = ((cy - ay) * (x - cx) + (ax - cx) * (y - cy)) / area;
        // Rounding may leave a point of the border just outside.
        if (!(Math.min(a, b, 1 - a - b) > -1e-4)) continue;
        covered[y * columns + x] = 1;
        largest = Math.max(largest, Math.abs(ch + a * (ah - ch) + b * (bh - ch) - heights[y * columns + x]));
      }
    }
  }
  return covered.includes(0) ? Infinity : largest;
}
