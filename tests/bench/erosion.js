// Bakes eroded land of two areas on one thread, and a vast one in tiles on all, each in a process of its own.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, withFolder } from './checkout.js';
import { erodedLand } from './eroded-land.js';
import { measure } from './measure.js';

function bake(folder, size, ...flags) {
  const recipe = join(folder, 'land.json');
  writeFileSync(recipe, JSON.stringify(erodedLand(1, size)));
  return measure(
    join(ROOT, 'dist/cli.js'),
    'bake',
    recipe,
    '-o',
    join(folder, `out${size}.r16`),
    '--range',
    '-2000,4000',
    ...flags,
  );
}

export function measureErodedBakes(onStep) {
  return withFolder((folder) => {
    onStep('Baking 1296² and 4097² of eroded land');
    const [small, large] = [1296, 4097].map((size) => bake(folder, size, '--threads', '1').seconds);
    onStep('Baking 16385² of eroded land in tiles, which takes minutes');
    const { seconds, megabytes } = bake(folder, 16385, '--tiles', '8');
    return { timeForTenfold: large / small, seconds, megabytes };
  });
}

export function describeErodedBakes({ timeForTenfold, seconds, megabytes }) {
  return (
    `Eroded land: ten times the area takes ${timeForTenfold.toFixed(1)}× the time, ` +
    `and 16385² in tiles ${seconds.toFixed(0)} s in ${megabytes} MB.`
  );
}
