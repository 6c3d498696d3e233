import type { NoiseLattice } from '../../noise/lattice.js';
import type { Placement } from '../octave/placement.js';

/** An octave of cellular noise, with its seed applied. */
export interface CellularOctave extends Placement {
  readonly lattice: NoiseLattice;
  readonly fold?: 1 | -1;
}

/**
 * The true slope jumps at a crease, which would tear damped ground. So the slope that damps is the step from the nearest
 * point, times how much farther the second nearest is, which is 0 on a crease, times this.
 */
export const DAMPING_SCALE = 6;
