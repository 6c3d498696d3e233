// `node run-case.js <case> <rounds>` prints one contest's times as JSON. Only that case's peer is loaded.
import { runContest } from './contest.js';

const FILES = {
  value: './noise.js',
  perlin2002: './noise.js',
  alpine: './alpine.js',
  alpineHeights: './alpine-heights.js',
  erosion: './erosion.js',
  mesh: './mesh.js',
  pointsAlpine: './points.js',
  pointsEroded: './points.js',
  pointsPlain: './points.js',
  repairPart: './repair.js',
  repairFine: './repair.js',
  repairThin: './repair.js',
  scatterAlpine: './scatter.js',
  scatterEroded: './scatter.js',
  stamps: './stamps.js',
};

const [name, rounds] = process.argv.slice(2);
const contest = (await import(FILES[name]))[name]();
console.log(JSON.stringify({ ...runContest(contest, Number(rounds)), octaves: contest.octaves }));
