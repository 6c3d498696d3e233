// Four figures that tell eroded land from noise. Real height maps at 30 m give a mean fill under 0.1 m, a concavity of
// 0.25 to 0.7, over 6% of valleys, and a bias under 0.06.
const STEPS = [0, 1, 2, 3, 4, 5, 6, 7].map((way) => {
  const [x, z] = [Math.round(Math.cos((way * Math.PI) / 4)), Math.round(Math.sin((way * Math.PI) / 4))];
  return { x, z, length: Math.hypot(x, z) };
});

/** Priority flood from the edges and the sea: the heights with every pit filled, and the cells from the lowest up. */
function flood(heights, side, isOutlet) {
  const filled = Float64Array.from(heights);
  const seen = new Uint8Array(side * side);
  const [heap, order] = [[0], []];
  const add = (cell) => {
    let at = heap.length;
    for (; at > 1 && filled[heap[at >> 1]] > filled[cell]; at >>= 1) heap[at] = heap[at >> 1];
    heap[at] = cell;
    seen[cell] = 1;
  };
  for (let cell = 0; cell < side * side; cell++) if (isOutlet(cell)) add(cell);
  while (heap.length > 1) {
    const cell = heap[1];
    const last = heap.pop();
    let at = 1;
    for (let child = 2; child < heap.length; child = 2 * at) {
      if (child + 1 < heap.length && filled[heap[child + 1]] < filled[heap[child]]) child++;
      if (filled[last] <= filled[heap[child]]) break;
      heap[at] = heap[child];
      at = child;
    }
    if (heap.length > 1) heap[at] = last;
    order.push(cell);
    // A step across a side lands on the opposite edge, which is seen already.
    for (const { x, z } of STEPS) {
      const other = cell + z * side + x;
      if (other < 0 || other >= seen.length || seen[other]) continue;
      filled[other] = Math.max(heights[other], filled[cell] + 1e-7);
      add(other);
    }
  }
  return { filled, order };
}

function moments(xs, ys) {
  const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
  const [meanX, meanY] = [mean(xs), mean(ys)];
  return xs.reduce((sum, x, at) => sum + (x - meanX) * (ys[at] - meanY), 0);
}

export function correlation(xs, ys) {
  return moments(xs, ys) / Math.sqrt(moments(xs, xs) * moments(ys, ys));
}

/** How fast the median slope falls with drained area, between 100 and 30,000 cells. */
function concavity(areas, slopes) {
  const bins = Array.from({ length: 23 }, () => []);
  areas.forEach(
    (area, at) =>
      area >= 100 && area <= 30_000 && slopes[at] > 0 && bins[Math.floor(5 * Math.log10(area))].push(slopes[at]),
  );
  const xs = [...bins.keys()].filter((bin) => bins[bin].length >= 10);
  const ys = xs.map((bin) => Math.log10(Float64Array.from(bins[bin]).sort()[bins[bin].length >> 1]));
  return (-5 * moments(xs, ys)) / moments(xs, xs);
}

/** By its geomorphon, with ten cells' sight. */
function isValley(heights, side, spacing, cell) {
  let [higher, lower] = [0, 0];
  for (const { x, z, length } of STEPS) {
    let most = -Infinity;
    let least = Infinity;
    for (let far = 1; far <= 10; far++) {
      const rise = (heights[cell + far * (z * side + x)] - heights[cell]) / (far * spacing * length);
      most = Math.max(most, rise);
      least = Math.min(least, rise);
    }
    const degrees = ((Math.atan(most) + Math.atan(least)) * 180) / Math.PI;
    if (degrees > 1) higher++;
    if (degrees < -1) lower++;
  }
  return higher < 8 && higher >= (lower ? 6 : 5);
}

/** The sea is below 0. */
export function realism(heights, side, spacing) {
  const isInside = (cell, margin) =>
    Math.min(cell % side, side - 1 - (cell % side), Math.floor(cell / side), side - 1 - Math.floor(cell / side)) >=
    margin;
  const isOutlet = (cell) => heights[cell] < 0 || !isInside(cell, 1);
  const { filled, order } = flood(heights, side, isOutlet);
  const [areas, slopes] = [new Float64Array(side * side).fill(1), new Float64Array(side * side)];
  const sums = { fill: 0, four: 0, eight: 0, slope: 0, valleys: 0, looked: 0 };
  for (const cell of order.reverse()) {
    if (isOutlet(cell)) continue;
    let steepest = 0;
    let receiver = cell;
    for (const { x, z, length } of STEPS) {
      const slope = (filled[cell] - filled[cell + z * side + x]) / (length * spacing);
      if (slope > steepest) receiver = cell + z * side + x;
      steepest = Math.max(steepest, slope);
    }
    areas[receiver] += areas[cell];
    slopes[cell] = filled[cell] > heights[cell] ? 0 : steepest;
    const riseX = heights[cell + 1] - heights[cell - 1];
    const riseZ = heights[cell + side] - heights[cell - side];
    const slope = Math.sqrt(riseX * riseX + riseZ * riseZ);
    sums.fill += filled[cell] - heights[cell];
    sums.four += slope * Math.cos(4 * Math.atan2(riseZ, riseX));
    sums.eight += slope * Math.cos(8 * Math.atan2(riseZ, riseX));
    sums.slope += slope;
    if (cell % 7 || !isInside(cell, 10)) continue;
    sums.looked++;
    sums.valleys += isValley(heights, side, spacing, cell);
  }
  return {
    fill: sums.fill / side ** 2,
    concavity: concavity(areas, slopes),
    valleys: sums.valleys / sums.looked,
    bias: Math.hypot(sums.four, sums.eight) / sums.slope,
  };
}
