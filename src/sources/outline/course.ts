// The height of a path, abreast of any point near it.
import type { Source, SourceKind, Term } from '../source.js';
import { Chains } from './chains.js';
import { softEdgeOf, framed, limitOf, type Line } from './outline.js';
import { distancesAlong } from './spline.js';

const KIND: SourceKind = { name: 'course', placed: true };

/** Each height becomes the mean of those within `reach` of it. The ends stay, and a fall stays a fall. */
function smoothed(heights: readonly number[], distances: readonly number[], reach: number): number[] {
  const last = heights.length - 1;
  let area = 0;
  const areas = heights.map(
    (height, n) => (area += n && ((height + heights[n - 1]) * (distances[n] - distances[n - 1])) / 2),
  );
  const areaTo = (distance: number, n: number): number => {
    while (n > 0 && (n === last || distances[n] > distance)) n--;
    while (n + 1 < last && distances[n + 1] < distance) n++;
    const run = distance - distances[n];
    return (
      areas[n] + run * (heights[n] + (run * (heights[n + 1] - heights[n])) / (distances[n + 1] - distances[n]) / 2)
    );
  };
  return heights.map((height, n) => {
    const own = Math.min(reach, distances[n], distances[last] - distances[n]);
    return own > 0 ? (areaTo(distances[n] + own, n) - areaTo(distances[n] - own, n)) / (2 * own) : height;
  });
}

/** `heights` are those at the line's points. Beyond the reach of the line's mask, the term is 0. */
export function courseTerm(line: Line, heights: readonly number[]): Term {
  const { frame, copies } = framed(line);
  const edge = softEdgeOf(line, frame);
  const amplitude = heights.reduce((most, height) => Math.max(most, Math.abs(height)), 0);
  const units = heights.map((height) => height / (amplitude || 1));
  const low = units.reduce((least, unit) => Math.min(least, unit));
  const high = units.reduce((most, unit) => Math.max(most, unit));
  const distances = distancesAlong(copies[0]);
  const [half, feather] = [line.half / frame.cell, line.feather / frame.cell];
  // On the line itself, only neighbouring pieces then have a say, and they agree.
  const blend = Math.max(
    0.1,
    distances.reduce((least, at, n) => (n ? Math.min(least, at - distances[n - 1]) : least), 0.5),
  );
  const sharp = new Chains(copies, units);
  const sourceAt = (whole: number): Source => {
    const cells = whole / frame.cell;
    const chains = cells > 4 ? new Chains(copies, smoothed(units, distances, (cells - 4) / 2)) : sharp;
    const limit = limitOf(edge, cells);
    return {
      kind: KIND,
      ...frame.placing,
      wavelength: Infinity,
      peak: 1,
      steepest: (high - low) / blend,
      usualSlope: 0,
      error: 1e-6 + (1e-6 * (high - low) * (1 + half)) / blend,
      whole,
      filtered: (fineness) => sourceAt(fineness.whole),

      at(atX, _, atZ) {
        const x = frame.x(atX);
        const z = frame.z(atZ);
        const nearest = chains.distance(x, z, limit);
        if (nearest > 0.999 * limit) return 0;
        const spread = blend * blend + 2 * Math.max(0, nearest - half) * Math.max(feather, cells);
        return Math.min(high, Math.max(low, chains.height(x, z, nearest, spread)));
      },
      words: (store) => [frame.wrap, store(chains.operands)],
      numbers: () => [...edge, half, feather, low, high, blend],
    };
  };
  return { source: sourceAt(0), amplitude, band: Infinity };
}
