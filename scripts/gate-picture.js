// Draws docs/images/gate.svg from the library's own heights. Run `npm run build` first.
import { writeFileSync } from 'node:fs';
import { createField, sampleHeight } from '../dist/index.js';

const [WIDTH, ROW, SPACING] = [720, 120, 24];
const waves = [
  { amplitude: 16, frequency: [1 / 720, 0] },
  { amplitude: 15, frequency: [1 / 20.5, 0] },
];
const field = createField({ version: 1, layers: [{ kind: 'waves', waves }] });

const pointsOf = (step, edge) =>
  Array.from({ length: WIDTH / step + 1 }, (_, n) => [
    n * step,
    (-sampleHeight(field, n * step, 0, { edge })).toFixed(1),
  ]);
const line = (points, color, width) =>
  `<polyline points="${points.join(' ')}" fill="none" stroke="${color}" stroke-width="${width}"/>`;
const mesh = (points, color) =>
  line(pointsOf(1, 0), '#d0d4d9', 1) +
  line(points, color, 2) +
  points.map(([x, y]) => `<circle cx="${x}" cy="${y}" r="3" fill="${color}"/>`).join('');

const rows = {
  'The land: one long hill, with fine ripples': line(pointsOf(1, 0), '#39424c', 1.5),
  'A coarse mesh with no gate: the ripples turn into hills that are not there': mesh(pointsOf(SPACING, 0), '#c4392d'),
  'The same mesh with the gate: the ripples are left out, and the hill is right': mesh(
    pointsOf(SPACING, SPACING),
    '#1c6fbd',
  ),
};
const groups = Object.entries(rows).map(
  ([title, drawing], row) =>
    `<g transform="translate(20 ${78 + row * ROW})"><text y="-48">${title}</text>${drawing}</g>`,
);
writeFileSync(
  'docs/images/gate.svg',
  `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH + 40}" height="${3 * ROW + 10}" font-family="sans-serif" font-size="16">
<rect width="100%" height="100%" fill="#fff"/>\n${groups.join('\n')}\n</svg>\n`,
);
