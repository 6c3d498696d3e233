import { describe, expect, test } from 'vitest';
import { Governor } from '../../src/viewer/display/governor.js';

const TICK = 1000 / 60;
const RETINA = { width: 2880, height: 1800, pixelRatio: 2 };
const HD = { width: 1280, height: 720, pixelRatio: 1 };

/** Milliseconds: to compute, to draw anything at all, and to draw a million pixels. Four samples cost `smooth` times one. */
const DESKTOP = { screen: RETINA, compute: 1, fixed: 0.5, perMillion: 1, smooth: 1.5 };
const LAPTOP = { screen: RETINA, compute: 6, fixed: 2, perMillion: 12, smooth: 2 };
const OLD_LAPTOP = { screen: RETINA, compute: 12, fixed: 4, perMillion: 45, smooth: 2.5 };
const SOFTWARE = { screen: HD, software: true, compute: 1000, fixed: 30, perMillion: 4000 };

const nameOf = ({ width, samples }) => `${width}×${samples}`;
const changesIn = (frames) => frames.filter(({ name }, n) => n > 0 && name !== frames[n - 1].name).length;

/** The viewer's loop on a simulated machine. `load` scales each frame's time, given its number and the clock. */
function simulate(machine, load = () => 1) {
  const { screen, software = false } = machine;
  const governor = new Governor(software);
  let [now, count, opening] = [0, 0, true];
  const run = (seconds, { moving = false, editing = false, playing = false, quality = 'auto' } = {}) => {
    const frames = [];
    for (const end = now + 1000 * seconds; now < end; opening = false) {
      governor.notice(now, opening || moving || editing);
      const stale = opening || editing || (playing && !governor.holdsTime);
      const drawing = governor.next({ screen, quality, antialiased: !software, stale });
      let length = 0;
      if (drawing) {
        const { resolution, stripes } = drawing;
        const { width, height, samples } = resolution;
        const scale = load(count++, now);
        const shading = ((width * height) / 1e6) * machine.perMillion * (samples > 1 ? machine.smooth : 1);
        const times = {
          compute: stale ? scale * machine.compute : 0,
          draw: scale * (stripes * machine.fixed + shading),
        };
        if (stale) governor.recordCompute(times.compute);
        governor.record(drawing, times);
        length = times.compute + times.draw;
        frames.push({ ...resolution, ...times, name: nameOf(resolution), stripes, length });
      }
      now += Math.max(TICK, length);
    }
    return frames;
  };
  return run;
}

/** Between 1 − spread and 1 + spread, and the same in every run. */
const jitter = (spread) => (frame) => 1 + spread * Math.sin(frame * frame);

describe.each([
  ['desktop', DESKTOP, 1000 / 30, '2880×4'],
  ['laptop', LAPTOP, 1000 / 30, '2880×4'],
  ['old laptop', OLD_LAPTOP, 1000 / 30, '2880×4'],
  ['software adapter', SOFTWARE, 400, '1280×1'],
])('on a %s', (_, machine, budget, full) => {
  test('a move settles within the budget, and uses it', () => {
    const run = simulate(machine);
    run(8, { moving: true });
    const frames = run(60, { moving: true });
    expect(changesIn(frames)).toBe(0);
    expect(frames[0].length).toBeLessThanOrEqual(budget);
    expect(frames[0].name === full || frames[0].length > budget / 2).toBe(true);
  });

  test('rest brings one picture of full quality, and the next move starts where the last ended', () => {
    const run = simulate(machine);
    const { name } = run(8, { moving: true }).at(-1);
    expect(run(60).map((each) => each.name)).toEqual(name === full ? [] : [full]);
    expect(run(1, { moving: true })[0].name).toBe(name);
  });

  test('a pause in a drag does not sharpen the picture', () => {
    const run = simulate(machine);
    run(8, { moving: true });
    expect(run(0.15)).toEqual([]);
  });

  test('no stripe keeps a move waiting long, even just after opening with a slow first frame', () => {
    const run = simulate({ ...machine, compute: 0 }, (frame) => (frame === 0 ? 20 : 1));
    const { name, draw, stripes } = run(60).at(-1);
    expect(name).toBe(full);
    expect(draw / stripes).toBeLessThan(Math.max(budget, 100));
    expect(stripes).toBeLessThanOrEqual(Math.ceil(draw / 40));
  });

  test('frames that are now and then ten times as slow change nothing', () => {
    const run = simulate(machine, (frame) => (frame % 37 < 2 && frame > 10 ? 10 : 1));
    run(12, { moving: true });
    expect(changesIn(run(120, { moving: true }))).toBe(0);
  });

  test('a chosen quality holds, with time running, however slow', () => {
    const run = simulate(machine, () => 100);
    const frames = run(600, { moving: true, playing: true, quality: 'medium' });
    expect(new Set(frames.map(({ name }) => name))).toEqual(new Set([`${machine.screen.width / 2}×1`]));
    expect(frames.every(({ compute, stripes }) => compute > 0 && stripes === 1)).toBe(true);
  });
});

test('at no speed does noise make the resolution flicker', () => {
  for (let perMillion = 1; perMillion < 150; perMillion *= 1.13) {
    const run = simulate({ ...LAPTOP, perMillion }, jitter(0.25));
    run(10, { moving: true });
    expect(changesIn(run(30, { moving: true })), `${perMillion} ms`).toBeLessThanOrEqual(2);
  }
});

test('it gives way within half a second to a heavier view, and comes back after it', () => {
  let weight = 1;
  const run = simulate(LAPTOP, () => weight);
  const light = run(8, { moving: true }).at(-1);
  weight = 3;
  expect(run(0.5, { moving: true }).at(-1).length).toBeLessThan(1000 / 30);
  weight = 1;
  expect(run(8, { moving: true }).at(-1).name).toBe(light.name);
});

test('a load that comes and goes is soon not followed up and down', () => {
  const run = simulate(LAPTOP, (_, now) => (now % 4000 < 1000 ? 2 : 1));
  run(20, { moving: true });
  expect(changesIn(run(120, { moving: true }))).toBe(0);
});

test('a scene whose vertices alone break the budget keeps a picture that can be made out', () => {
  const run = simulate({ ...LAPTOP, fixed: 60 });
  run(5, { moving: true });
  const frames = run(30, { moving: true });
  expect(changesIn(frames)).toBe(0);
  expect(frames[0].width * frames[0].height).toBeGreaterThan(2e5);
});

describe('while time runs', () => {
  test('a laptop holds the budget, at one resolution whether or not the camera moves', () => {
    const run = simulate(LAPTOP);
    run(8, { playing: true });
    const frames = [...run(5, { playing: true }), ...run(5, { playing: true, moving: true })];
    expect(changesIn(frames)).toBe(0);
    expect(frames.every(({ compute, length }) => compute > 0 && length < 1000 / 30)).toBe(true);
  });

  test.each([
    ['an old laptop', OLD_LAPTOP, '1440×1'],
    ['a software adapter', SOFTWARE, '1280×1'],
  ])('%s that is left alone gets a pixel for each of the page', (_, machine, sharp) => {
    const run = simulate(machine);
    run(3, { playing: true });
    expect(new Set(run(60, { playing: true }).map(({ name }) => name))).toEqual(new Set([sharp]));
  });

  test('ground that is slow to compute waits for the camera', () => {
    const run = simulate(SOFTWARE);
    run(20, { playing: true });
    expect(Math.max(...run(10, { playing: true, moving: true }).map(({ length }) => length))).toBeLessThan(400);
    expect(run(10, { playing: true }).at(-1).compute).toBe(1000);
  });

  test('a pause brings full quality', () => {
    const run = simulate(LAPTOP);
    run(5, { playing: true });
    expect(run(5).map(({ name }) => name)).toEqual(['2880×4']);
  });
});

test('a slider whose compute breaks the budget leaves half of it for the picture', () => {
  const { draw } = simulate({ ...LAPTOP, compute: 80 })(10, { editing: true }).at(-1);
  expect(draw).toBeGreaterThan(8);
  expect(draw).toBeLessThan(1000 / 60);
});
