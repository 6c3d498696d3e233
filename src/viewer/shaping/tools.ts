// The tools of the strip, and the layer that each makes of some places on the ground.
import type * as z from 'zod';
import { rounded } from '../../format.js';
import type { Layer, layerSchema } from '../../recipe/layers/registry.js';
import type { PROFILES } from '../../sources/stamp.js';
import { snapped } from '../panel/widgets/number-steps.js';
import type { Place } from './ground.js';
import { apart } from './lens.js';
import { maskListOf, middleOf } from './shapes.js';

type LayerInput = z.input<typeof layerSchema>;

/** What a tool is told of where it is used. */
export interface Site {
  readonly places: Place[];
  /** The width of the land in sight there. Every size is a share of it. */
  readonly span: number;
  /** The grid's. Nothing narrower than a few of these shows. */
  readonly spacing: number;
  readonly heightAt: (place: Place) => number;
}

export interface Tool {
  readonly name: string;
  /** What it makes. */
  readonly hint: string;
  /** An outline on a grid of 24 units. */
  readonly icon: string;
  /** A `disc` takes one click. The others take a click for each point. */
  readonly draws: 'disc' | 'path' | 'polygon';
  /** What to do first. */
  readonly prompt: string;
  /** Of a disc: its radius, as a share of the span. */
  readonly share?: number;
  /** Whether it changes the selected layer, and adds none. */
  readonly edits?: boolean;
  readonly make: (site: Site, selected?: Layer) => LayerInput | undefined;
}

/** To two digits, as a person would type it. */
function sized(length: number): number {
  return rounded(length, 2);
}

export function radiusFor(share: number, { span, spacing }: Pick<Site, 'span' | 'spacing'>): number {
  return sized(Math.max(share * span, 4 * spacing));
}

/** A height, rounded by less than can be seen. */
function tidy(height: number, { span }: Site): number {
  return snapped(height, 10 ** Math.floor(Math.log10(span / 2000)));
}

/** `tallness` is its height over its radius. */
function stamp(shape: keyof typeof PROFILES, share: number, tallness: number, hint: string, icon: string): Tool {
  return {
    name: shape,
    hint,
    icon,
    draws: 'disc',
    prompt: `Click where the ${shape} should be.`,
    share,
    make(site) {
      const radius = radiusFor(share, site);
      // A little warp keeps it from looking turned on a lathe.
      const warp = { wavelength: sized(0.8 * radius), amplitude: sized(0.12 * radius), octaves: 3 };
      return { kind: 'stamp', shape, center: site.places[0], radius, height: sized(tallness * radius), warp };
    },
  };
}

const [RIDGES_SHARE, LEVEL_SHARE] = [0.2, 0.05];

/** A valley's floor lies this share of the span under the ground. */
const VALLEY_DEPTH = 0.02;

function valley(site: Site): LayerInput {
  const { span, spacing, heightAt } = site;
  const ends = [0, site.places.length - 1].map((index) => heightAt(site.places[index]));
  const places = ends[0] < ends[1] ? site.places.toReversed() : site.places;
  let floor = Infinity;
  // It starts shallow, and is lowest at its mouth, where it meets the ground again.
  const points = places.map((place, index): [number, number, number] => {
    const depth = VALLEY_DEPTH * span * (index === 0 ? 0.4 : 1);
    floor = Math.max(Math.min(...ends), Math.min(floor, heightAt(place) - depth));
    return [place[0], tidy(floor, site), place[1]];
  });
  const width = sized(Math.max(span / 100, 2 * spacing));
  return { kind: 'path', points, width, falloff: 6 * width, descend: true, blend: 'min' };
}

function featherOf(polygon: readonly Place[]): number {
  return sized(Math.max(...polygon.map((corner) => apart(corner, middleOf(polygon)))) / 2);
}

export const tools: readonly Tool[] = [
  stamp('hill', 0.12, 0.3, 'A round hill.', 'M2 18c5 0 5-11 10-11s5 11 10 11'),
  stamp('mesa', 0.09, 0.3, 'A hill with cliffs and a flat top.', 'M2 18l3.5-3 1.5-7h10l1.5 7 3.5 3'),
  stamp(
    'volcano',
    0.15,
    0.6,
    'A cone with a crater on top.',
    'M2 20c4-3 6-7 7-11l3 1.5L15 9c1 4 3 8 7 11M12 6c-1-1.5 1-2 0-3.5',
  ),
  stamp('crater', 0.07, 0.25, 'A bowl with a raised rim.', 'M2 13c2 0 3-2 4-4 1 6 3 8 6 8s5-2 6-8c1 2 2 4 4 4'),
  {
    name: 'ridges',
    hint: 'Rugged ground, inside a disc.',
    icon: 'M2 19l5-9 3 4 4-8 3 6 1.5-1.5L22 19',
    draws: 'disc',
    prompt: 'Click the middle of the ridges.',
    share: RIDGES_SHARE,
    make(site) {
      const radius = radiusFor(RIDGES_SHARE, site);
      return {
        kind: 'fbm',
        noise: 'gradient',
        shape: 'ridged',
        wavelength: radius,
        amplitude: sized(radius / 3.5),
        offset: sized(radius / 8),
        octaves: 8,
        damping: 0.6,
        mask: { center: site.places[0], radius, softness: 0.5 },
      };
    },
  },
  {
    name: 'level',
    hint: 'A level disc, at the height of the ground where you click.',
    icon: 'M2 19l4-6h10l6-8M7 9v1M15 9v1M11 9v1',
    draws: 'disc',
    prompt: 'Click the ground at the height that the disc should have.',
    share: LEVEL_SHARE,
    make: (site) => ({
      kind: 'level',
      height: tidy(site.heightAt(site.places[0]), site),
      blend: 'replace',
      mask: { center: site.places[0], radius: radiusFor(LEVEL_SHARE, site) },
    }),
  },
  {
    name: 'site',
    hint: 'A level site with an outline that you draw.',
    icon: 'M3 15l5-8 11-1 2 9-9 4z',
    draws: 'polygon',
    prompt: 'Click each corner of the site.',
    make: (site) => ({
      kind: 'level',
      height: tidy(site.places.reduce((sum, place) => sum + site.heightAt(place), 0) / site.places.length, site),
      blend: 'replace',
      mask: { polygon: site.places, feather: featherOf(site.places) },
    }),
  },
  {
    name: 'road',
    hint: 'A road that follows the ground.',
    icon: 'M4 20L10 4M20 20L14 4M12 20v-3M12 13v-2M12 7V6',
    draws: 'path',
    prompt: 'Click where the road starts.',
    make({ places, span, spacing }) {
      const width = sized(Math.max(span / 200, 3 * spacing));
      return { kind: 'path', points: places.map(([x, z]) => [x, null, z]), width, falloff: 1.5 * width };
    },
  },
  {
    name: 'valley',
    hint: 'A valley that only cuts, and never runs uphill.',
    icon: 'M2 6c6 0 5 12 10 12S16 6 22 6',
    draws: 'path',
    prompt: 'Click the head of the valley.',
    make: valley,
  },
  {
    name: 'outline',
    hint: 'Keeps the selected layer inside an outline that you draw.',
    icon: 'M4 9V5h4M16 5h4v4M20 15v4h-4M8 19H4v-4M8 14l3-4 2 2.5 1-1 2 2.5',
    draws: 'polygon',
    prompt: 'Click each corner of the outline.',
    edits: true,
    make({ places }, selected) {
      if (!selected) return undefined;
      // Two outlines would leave only their overlap, so the new one takes the place of any other.
      const others = maskListOf(selected).filter(({ polygon, radius, invert }) => invert || !(polygon ?? radius));
      const mask = { polygon: places, feather: featherOf(places) };
      return { ...selected, mask: others.length > 0 ? [...others, mask] : mask };
    },
  },
];
