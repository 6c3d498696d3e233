// The twin of src/wasm/add-cellular.ts, which explains the steps. It serves where WebAssembly is not allowed.
import { getWorkspace } from '../../workspace.js';
import { plus } from '../octave/table-twin.js';

const { fround } = Math;

export function addCellular(...values: number[]): void {
  const [middlesX, cellsX, middlesZ, cellsZ, sums, slopesX, slopesZ, table] = values.slice(1).map((bytes) => bytes / 4);
  const [count, columns] = [values[0], values[9]];
  const [amplitude, fold, scale, meanDistance, meanMagnitude, damping, dampingScale] = values.slice(10).map(fround);
  const { doubles, singles, integers } = getWorkspace();

  for (let n = 0; n < count; n++) {
    const cell = table + integers[cellsX + n] + columns * integers[cellsZ + n];
    let nearest = 1;
    let second = 1;
    let awayX = 0;
    let awayZ = 0;
    for (let at = integers[cell] / 4; at < integers[cell + 1] / 4; at += 3) {
      const dx = fround(singles[middlesX + n] - singles[at]);
      const dz = fround(singles[middlesZ + n] - singles[at + 1]);
      const squared = plus(plus(singles[at + 2], dx, dx), dz, dz);
      second = Math.min(second, Math.max(nearest, squared));
      if (squared >= nearest) continue;
      nearest = squared;
      awayX = dx;
      awayZ = dz;
    }
    const distance = fround(Math.sqrt(nearest));
    const plain = plus(-meanDistance, scale, distance);
    let added = fround(fold === 0 ? amplitude * plain : fold * amplitude * fround(Math.abs(plain) - meanMagnitude));

    if (damping > 0) {
      const gain = fround(dampingScale * fround(fround(Math.sqrt(second)) - distance));
      const soFarX = singles[slopesX + n];
      const soFarZ = singles[slopesZ + n];
      added = fround(added / plus(1, damping, plus(fround(soFarX * soFarX), soFarZ, soFarZ)));
      singles[slopesX + n] = plus(soFarX, gain, awayX);
      singles[slopesZ + n] = plus(soFarZ, gain, awayZ);
    }
    doubles[sums / 2 + n] += added;
  }
}
