import type { Matrix, Source, SourceKind, Term } from './source.js';

/** amplitude · sin(2π(frequency · (x, z) + speed · t) + phase) */
export interface Wave {
  readonly amplitude: number;
  readonly frequency: readonly [number, number];
  readonly phase: number;
  readonly speed: number;
}

const KIND: SourceKind = { name: 'wave', separable: true, tabled: true };

const TAU = 2 * Math.PI;

/** Within 1e-9 of the sine of some turns, by the Taylor series over a quarter turn. It is thrice as fast as Math.sin. */
function quickSine(turns: number): number {
  const x = TAU * (Math.abs(turns - 0.25 - Math.floor(turns - 0.25) - 0.5) - 0.25);
  const s = x * x;
  const tail = 1 / 362880 + s * (-1 / 39916800 + s * (1 / 6227020800));
  return x + x * s * (-1 / 6 + s * (1 / 120 + s * (-1 / 5040 + s * tail)));
}

function waveSource(alongX: number, alongZ: number, { phase, speed }: Wave): Source {
  const startAt = (t: number): number => speed * t + phase / TAU;
  return {
    kind: KIND,
    wavelength: 1 / Math.hypot(alongX, alongZ),
    peak: 1,
    steepest: TAU,
    moving: speed !== 0,
    // The angle is the sum of the two cells.
    rates: [alongX, 0, 0, alongZ],
    cellsAt: (x, _, z, t) => [alongX * x, 0, alongZ * z + startAt(t)],
    travel: (t) => Math.abs(speed * t) + Math.abs(phase),

    at: (x, _, z, t) => Math.sin(TAU * ((alongX * x + alongZ * z + speed * t) % 1) + phase),
    add({ xs, zs }, t, scales, sums) {
      const start = startAt(t);
      for (let n = 0; n < sums.length; n++) {
        const turns = alongX * xs[n] + alongZ * zs[n] + start;
        sums[n] += scales[n] * Math.sin(TAU * (turns - Math.round(turns)));
      }
    },
    addTile({ xs, zs }, t, amplitude, sums) {
      const start = startAt(t);
      for (let n = 0; n < sums.length; n++) sums[n] += amplitude * quickSine(alongX * xs[n] + alongZ * zs[n] + start);
    },
    // sin(a + b) = sin a · cos b + cos a · sin b
    factors: {
      parts: 2,
      perLatticeRow: false,
      over(xs, t, [sines, cosines]) {
        for (let column = 0; column < xs.length; column++) {
          const angle = TAU * ((alongX * xs[column]) % 1);
          sines[column] = Math.sin(angle);
          cosines[column] = Math.cos(angle);
        }
        return (z, amplitude, weights) => {
          const angle = TAU * ((alongZ * z + speed * t) % 1) + phase;
          weights[0] = amplitude * Math.cos(angle);
          weights[1] = amplitude * Math.sin(angle);
        };
      },
    },
  };
}

/** `transform` takes (x, z) to the wave's own axes. */
export function waveTerm(wave: Wave, transform: Matrix = [1, 0, 0, 1]): Term {
  const [x, z] = wave.frequency;
  const source = waveSource(x * transform[0] + z * transform[2], x * transform[1] + z * transform[3], wave);
  return { source, amplitude: wave.amplitude, band: source.wavelength };
}
