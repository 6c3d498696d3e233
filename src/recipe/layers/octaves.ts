import type { NoiseName } from '../../noise/registry.js';
import { octaveTerm, type Octave } from '../../sources/octave/octave.js';
import type { Term } from '../../sources/source.js';
import type { LayerContext } from './kind.js';

const FOLDS = { smooth: undefined, ridged: -1, billowed: 1 } as const;

/** The terms of a layer that is made of noise. */
export function octavesOf(
  {
    noise,
    speed,
    shape = 'smooth',
    stretch = 1,
  }: { noise: NoiseName; speed: number; shape?: keyof typeof FOLDS; stretch?: number },
  sizes: readonly Pick<Octave, 'wavelength' | 'amplitude'>[],
  { seed, transform, period }: LayerContext,
): Term[] {
  return sizes.map((size, index) => {
    const term = octaveTerm({ ...size, noise, speed, transform, period, fold: FOLDS[shape] }, seed, index);
    return { ...term, band: term.band * Math.min(1, stretch) };
  });
}
