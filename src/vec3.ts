/** A point or a direction: x, y and z. */
export type Vec3 = readonly [number, number, number];
