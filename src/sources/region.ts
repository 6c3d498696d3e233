// Where a placed shape can have an effect, so that evaluators may pass over it elsewhere.

export type Point = readonly [x: number, z: number];

export type Box = readonly [west: number, north: number, east: number, south: number];

/** Boxes that may overlap. */
export type Region = readonly Box[];

export function boxAround(points: readonly Point[]): Box {
  return points.reduce<Box>(
    (box, [x, z]) => [Math.min(box[0], x), Math.min(box[1], z), Math.max(box[2], x), Math.max(box[3], z)],
    [Infinity, Infinity, -Infinity, -Infinity],
  );
}

export function hullOf(region: Region): Box {
  return boxAround(
    region.flatMap((box): Point[] => [
      [box[0], box[1]],
      [box[2], box[3]],
    ]),
  );
}

export function grown([west, north, east, south]: Box, by: number): Box {
  return [west - by, north - by, east + by, south + by];
}

export function longerSide([west, north, east, south]: Box): number {
  return Math.max(east - west, south - north);
}

export function overlap(a: Box, b: Box): boolean {
  return a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];
}

/** Where a box repeats more often than this along a side of the window, it is taken to fill it. */
const MOST_COPIES = 16;

/** The boxes that reach into a window. With a period, those of every copy of the region. */
export function boxesIn(region: Region, window: Box, period?: number): Box[] {
  if (!period) return region.filter((box) => overlap(box, window));
  return region.flatMap((box) => {
    const [across, down] = [0, 1].map((axis) => {
      const first = Math.ceil((window[axis] - box[axis + 2]) / period);
      const count = Math.floor((window[axis + 2] - box[axis]) / period) - first + 1;
      if (count > MOST_COPIES) return [[window[axis], window[axis + 2]]];
      return Array.from({ length: count }, (_, n) => [box[axis], box[axis + 2]].map((at) => at + (first + n) * period));
    });
    return across.flatMap(([west, east]) => down.map(([north, south]): Box => [west, north, east, south]));
  });
}
