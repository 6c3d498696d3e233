import { grown, type Box, type Region } from '../sources/region.js';
import { warpReach, type Overlay } from './formula.js';

/** The usual gate has dropped a shape by the time that it carries nothing shorter than this many of its bands. */
const LAST_SEEN = 1.5;

function areaOf(region: Region): number {
  return region.reduce((sum, [west, north, east, south]) => sum + (east - west) * (south - north), 0);
}

/** How widely the gate has softened an overlay's edges: as its gated masks say, or as far as any mesh needs. */
export type Widening = 'gated' | 'widest';

/** Outside this an overlay changes nothing. It has none if it may act anywhere. */
export function regionOf(overlay: Overlay, widening: Widening): Region | undefined {
  const moved = Math.max(...warpReach(overlay));
  const warped = (region: Region): Box[] => region.map((box) => grown(box, moved));
  const regions = overlay.masks.flatMap((mask) => {
    const { middle, term, step } = mask;
    if (!mask.reach || Math.abs(middle - term.amplitude) > 1e-15 * Math.abs(middle)) return [];
    const whole = widening === 'gated' ? (term.source.whole ?? 0) : LAST_SEEN * term.band;
    const widest = widening === 'gated' ? 0 : (whole * (step?.rate ?? 1 / term.band)) / 2;
    const region = mask.reach(whole, Math.max(step?.softness ?? 0, widest));
    return [mask.warped ? warped(region) : region];
  });
  if (overlay.support && overlay.blend === 'add') regions.push(warped(overlay.support));
  return regions.sort((a, b) => areaOf(a) - areaOf(b)).at(0);
}
