import kernelBytes from '../wasm/add-wave.ts?wasm';
import { getWorkspace, kernelsOf } from '../workspace.js';
import { IDENTITY, type Matrix, type Source, type SourceKind, type Term } from './source.js';

/** amplitude · sin(2π(frequency · (x, z) + speed · t) + phase) */
export interface Wave {
  readonly amplitude: number;
  readonly frequency: readonly [number, number];
  readonly phase: number;
  readonly speed: number;
}

const KIND: SourceKind = { name: 'wave', separable: true, tabled: true };

const TAU = 2 * Math.PI;

/** The factors of x, x³ and so on for sin 2πx over ± a quarter turn. They are a least-squares fit, good to 4e-9. */
const SINE = [6.28318516, -41.34165493, 81.60099849, -76.54966302, 39.53585718];

/** The twin of src/wasm/add-wave.ts. */
function addWave(...[count, xs, zs, sums, alongX, alongZ, start, c1, c3, c5, c7, c9]: number[]): void {
  const { doubles } = getWorkspace();
  for (let n = 0; n < count; n++) {
    const turns = start + doubles[xs / 8 + n] * alongX + doubles[zs / 8 + n] * alongZ;
    const x = 0.25 - Math.abs(turns - Math.round(turns));
    const s = x * x;
    doubles[sums / 8 + n] += x * (c1 + s * (c3 + s * (c5 + s * (c7 + s * c9))));
  }
}

const getKernels = kernelsOf(kernelBytes, { addWave });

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
      const arrays = [xs, zs, sums].map(({ byteOffset }) => byteOffset);
      getKernels().addWave(
        sums.length,
        ...arrays,
        alongX,
        alongZ,
        startAt(t) - 0.25,
        ...SINE.map((each) => amplitude * each),
      );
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

/** Along the world's x and z. `transform` takes those to the wave's own axes. */
function worldFrequency({ frequency: [x, z] }: Wave, transform: Matrix = IDENTITY): [number, number] {
  return [x * transform[0] + z * transform[2], x * transform[1] + z * transform[3]];
}

/** The nearest wave with whole turns across a period, in the world's axes. One that has crests keeps at least one. */
export function periodicWave(wave: Wave, period: number, transform?: Matrix): Wave {
  const turns = worldFrequency(wave, transform).map((frequency) => frequency * period);
  const [x, z] = turns.map((each) => Math.sign(each) * Math.round(Math.abs(each)));
  if (x !== 0 || z !== 0) return { ...wave, frequency: [x / period, z / period] };
  const [alongX, alongZ] = turns.map((each) => Math.sign(each) / period);
  return { ...wave, frequency: Math.abs(turns[0]) >= Math.abs(turns[1]) ? [alongX, 0] : [0, alongZ] };
}

export function waveTerm(wave: Wave, transform?: Matrix): Term {
  const source = waveSource(...worldFrequency(wave, transform), wave);
  return { source, amplitude: wave.amplitude, band: source.wavelength };
}
