/** Heights run from 0, at the lowest ground or the water, to 1 at the peaks. The keys are explained in docs/look.md. */
export interface Palette {
  stops: { at: number; color: string }[];
  cliff: string;
  cliffSlope: number;
  darkening: number;
  mottle: number;
  strata: number;
  gloss: number;
}

/** `stops` gives each colour's height. */
export function palette(stops: Record<string, number>, rest: Partial<Palette>): Palette {
  const plain = { cliff: '#6b645c', cliffSlope: 90, darkening: 0, mottle: 0, strata: 0, gloss: 0 };
  return { stops: Object.entries(stops).map(([color, at]) => ({ at, color })), ...plain, ...rest };
}

export const palettes = {
  ice: palette({ '#0a1c5c': 0, '#295cad': 0.3, '#94c4eb': 0.6, '#ffffff': 0.9 }, { darkening: 0.45 }),
  alpine: palette(
    {
      '#77745c': 0,
      '#55702f': 0.012,
      '#274220': 0.1,
      '#4d6130': 0.22,
      '#62614a': 0.3,
      '#68686a': 0.36,
      '#eef2f8': 0.4,
    },
    { cliff: '#545456', cliffSlope: 51, mottle: 0.8, strata: 0.3 },
  ),
  tropical: palette(
    { '#d6c69c': 0, '#cbb885': 0.015, '#5f8433': 0.04, '#2c5a24': 0.18, '#224820': 0.55, '#5a6b34': 0.85 },
    { cliff: '#6e6153', cliffSlope: 46, mottle: 0.6 },
  ),
  sand: palette({ '#b8763f': 0, '#d49450': 0.35, '#e6ac66': 1 }, { mottle: 0.1 }),
  sandstone: palette(
    { '#6f7340': 0, '#a8774f': 0.07, '#9c5a3a': 0.35, '#b87c52': 0.6, '#b08a60': 0.82, '#767046': 1 },
    { cliff: '#a8623f', cliffSlope: 34, mottle: 0.6, strata: 0.8 },
  ),
  sea: palette(
    { '#031c30': 0, '#063a52': 0.5, '#0f6672': 0.84, '#58a6a4': 0.94, '#f2f8f8': 1 },
    { gloss: 1, mottle: 0.4 },
  ),
  regolith: palette({ '#4a4643': 0, '#6f6a65': 0.5, '#948e86': 1 }, {}),
  grey: palette({ '#000000': 0, '#ffffff': 1 }, {}),
};

export type PaletteName = keyof typeof palettes;

export const paletteNames = Object.keys(palettes) as PaletteName[];

/** Red, green and blue from 0 to 1, as stored: in sRGB. */
export function parseColor(color: string): number[] {
  return [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16) / 255);
}
