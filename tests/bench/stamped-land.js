// A preset with 200 stamps placed on it, for the CPU's contest and the GPU's.
const COUNT = 200;
const SHAPES = ['hill', 'mesa', 'volcano', 'crater'];

/** Each is 1 to 3% of the grid's width in radius, so together they cover about a quarter of it. */
export function withStamps(recipe) {
  const { extent } = recipe.grid;
  // Steps by these spread points evenly over a cube (Roberts' R3 sequence).
  const steps = [0.8191725134, 0.6710436067, 0.5497004779];
  const stamps = Array.from({ length: COUNT }, (_, index) => {
    const [x, z, size] = steps.map((step) => ((index + 1) * step) % 1);
    const radius = extent * (0.01 + 0.02 * size);
    const center = [extent * (x - 0.5), extent * (z - 0.5)];
    return { kind: 'stamp', shape: SHAPES[index % SHAPES.length], center, radius, height: radius / 3 };
  });
  return { ...recipe, layers: [...recipe.layers, ...stamps] };
}
