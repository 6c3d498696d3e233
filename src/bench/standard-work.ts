import { createField, type Field } from '../field/field.js';
import type { NoiseName } from '../noise/registry.js';

export const STANDARD_SIZE = 1024;

/** The waves and octaves of the baseline kernel, animated. Spacing is 1 at any size, so all are inside the gate. */
export function standardField(size: number, noise: NoiseName = 'value'): Field {
  const waves = Array.from({ length: 8 }, (_, n) => ({
    amplitude: 0.5,
    frequency: [0.003 * (n + 1), 0.008 - 0.002 * n] as [number, number],
    phase: n,
    speed: 0.1 * (n + 1),
  }));
  return createField({
    version: 1,
    grid: { size, extent: size - 1 },
    layers: [
      { kind: 'waves', waves },
      { kind: 'fbm', noise, wavelength: 512, amplitude: 51.2, octaves: 8, speed: 2 },
    ],
    look: { shadows: false, occlusion: false },
  });
}
