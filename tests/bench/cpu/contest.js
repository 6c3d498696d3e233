// Times our work in turns with a peer's, on one thread, and checks every output that was timed.

/** Untimed rounds, in which the engine compiles both sides. */
const WARM_UP = 2;

export function median(samples) {
  const sorted = samples.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * Returns each side's median in milliseconds. `ours` and `peer` take the round's number, which sets their time or seed
 * so that nothing can come from a cache. `check` takes both of their outputs and that number.
 */
export function runContest({ ours, peer, check }, rounds) {
  const samples = { ours: [], peer: [] };
  for (let round = 1; round <= WARM_UP + rounds; round++) {
    const outputs = Object.entries({ ours, peer }).map(([side, work]) => {
      const start = performance.now();
      const output = work(round);
      if (round > WARM_UP) samples[side].push(performance.now() - start);
      return output;
    });
    check(...outputs, round);
  }
  return { ours: median(samples.ours), peer: median(samples.peer) };
}

export function requireNear(what, value, expected, tolerance) {
  if (!(Math.abs(value - expected) <= tolerance))
    throw new Error(`${what} is ${value}, but should be within ${tolerance} of ${expected}.`);
}

/** A prime, so that the vertices checked fall in every row and column of a grid. */
const STRIDE = 499;

/** The vertices that are checked against a slow reference. They differ from round to round. */
export function* spotChecks(count, round) {
  for (let vertex = round % STRIDE; vertex < count; vertex += STRIDE) yield vertex;
}
