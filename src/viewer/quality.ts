import type { Output } from '../render/pipeline.js';

export type Samples = Output['samples'];

export interface Resolution {
  readonly width: number;
  readonly height: number;
  readonly samples: Samples;
}

/** The canvas in device pixels, and how many of those span a CSS pixel. */
export interface Screen {
  readonly width: number;
  readonly height: number;
  readonly pixelRatio: number;
}

/** `scale` is the share of the screen's width and height that is drawn. */
const FIXED = {
  low: { scale: 1 / 4, samples: 1 },
  medium: { scale: 1 / 2, samples: 1 },
  high: { scale: 1, samples: 1 },
  best: { scale: 1, samples: 4 },
} as const;

export type Quality = 'auto' | keyof typeof FIXED;

export const qualities = ['auto', ...Object.keys(FIXED)] as readonly Quality[];

/** Each rung of the ladder has about 0.7 of the pixels of the one above. */
const RUNGS_PER_HALVING = 4;

/** Four samples cost up to this many times as much as one. */
const ANTIALIASING_COST = 3;

function scaled({ width, height }: Screen, scale: number, samples: Samples): Resolution {
  return { width: Math.ceil(width * scale), height: Math.ceil(height * scale), samples };
}

export function fixedResolution(screen: Screen, quality: Exclude<Quality, 'auto'>): Resolution {
  return scaled(screen, FIXED[quality].scale, FIXED[quality].samples);
}

/** The samples that a quality may draw with. Left to itself, a software adapter does not pay for four. */
export function samplesOf(quality: Quality, software: boolean): Samples[] {
  if (quality !== 'auto') return [FIXED[quality].samples];
  return software ? [1] : [1, 4];
}

/** The resolutions to choose from, finest first. Antialiasing goes before any pixel does. */
export function ladderOf(screen: Screen, antialiased: boolean, fewestPixels: number): Resolution[] {
  const halvings = Math.max(0, Math.log2((screen.width * screen.height) / fewestPixels) / 2);
  const plain = Array.from({ length: 1 + Math.floor(RUNGS_PER_HALVING * halvings) }, (_, rung) =>
    scaled(screen, 2 ** (-rung / RUNGS_PER_HALVING), 1),
  );
  return antialiased ? [scaled(screen, 1, 4), ...plain] : plain;
}

/** What a picture costs, in pixels of one sample. Time grows no faster than this, since some work is the same at any size. */
export function costOf({ width, height, samples }: Resolution): number {
  return width * height * (samples > 1 ? ANTIALIASING_COST : 1);
}
