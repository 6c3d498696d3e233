import type { FolderApi } from 'tweakpane';
import { limits } from '../../recipe/limits.js';
import { addPair } from './schema-controls.js';
import { addButtons, type Form } from './widgets.js';

/** One row for each octave, with its wavelength and amplitude. */
export function addSpectrum(
  folder: FolderApi,
  form: Form,
  { wavelengths, amplitudes }: Record<'wavelengths' | 'amplitudes', number[]>,
): void {
  wavelengths.forEach((wavelength, octave) => {
    const pair = [wavelength, amplitudes[octave]];
    const tweak = (final: boolean): void => {
      [wavelengths[octave], amplitudes[octave]] = pair;
      form.tweak(final);
    };
    addPair(folder, { ...form, tweak }, 'λ, amplitude', pair, [{ min: limits.shortest }]);
  });
  const lists = [wavelengths, amplitudes];
  addButtons(folder, {
    'Add octave': () => form.edit(() => lists.forEach((list) => list.push(list[list.length - 1] / 2))),
    'Remove last': () => form.edit(() => lists.forEach((list) => list.length > 1 && list.pop())),
  });
}
