// The example game in Chrome: what `Terrain` costs the main thread while the player runs.
import { median } from './cpu/contest.js';

const SECONDS = 40;

/** In the page: stops the game's own loop, and waits for the frames that it has begun. */
async function stop() {
  const { renderer } = globalThis.game;
  renderer.setAnimationLoop(null);
  const gl = renderer.getContext();
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  for (let frame = 0; frame < 60; frame++) await new Promise(requestAnimationFrame);
}

/** In the page. A software adapter takes a second for a frame, so the game runs at 60 Hz undrawn, and is then drawn. */
async function run(seconds) {
  const { renderer, scene, camera, terrain, player } = globalThis.game;
  for (const code of ['ShiftLeft', 'KeyW']) dispatchEvent(new KeyboardEvent('keydown', { code }));
  const timed = (work) => {
    const start = performance.now();
    work();
    return performance.now() - start;
  };
  const uploaded = new Map();
  const bytesChanged = () =>
    [
      ...terrain.ground.children.flatMap(({ geometry }) => Object.values(geometry.attributes)),
      ...terrain.objects.children.map((each) => each.instanceMatrix),
    ]
      .filter(
        (attribute) => uploaded.get(attribute) !== attribute.version && uploaded.set(attribute, attribute.version),
      )
      .reduce(
        (sum, { array, updateRanges }) => sum + (updateRanges[0] ? 4 * updateRanges[0].count : array.byteLength),
        0,
      );
  bytesChanged();
  const start = player.figure.position.clone();
  const [updates, uploads, renders] = [[], [], []];
  globalThis.replies.milliseconds = 0;
  for (let frame = 0; frame < 60 * seconds; frame++) {
    await new Promise(requestAnimationFrame);
    player.move(1 / 60);
    player.aim(camera, terrain);
    updates.push(timed(() => terrain.update(camera)) + globalThis.replies.milliseconds);
    globalThis.replies.milliseconds = 0;
    uploads.push(bytesChanged() / 1e6);
  }
  for (let frame = 0; frame < 8; frame++) {
    await new Promise((resolve) => setTimeout(resolve, 1500));
    renders.push(timed(() => renderer.render(scene, camera)));
  }
  const withShadows = { ...renderer.info.render };
  renderer.shadowMap.autoUpdate = terrain.objects.visible = false;
  renderer.render(scene, camera);
  const ran = start.distanceTo(player.figure.position);
  return { updates, uploads, renders, ran, withShadows, ground: { ...renderer.info.render } };
}

/** In the page: the time that the workers' replies take on the main thread, with the promises that they settle. */
function timeReplies() {
  const replies = (globalThis.replies = { milliseconds: 0 });
  const { set } = Object.getOwnPropertyDescriptor(Worker.prototype, 'onmessage');
  Object.defineProperty(Worker.prototype, 'onmessage', {
    set(listener) {
      set.call(this, async (event) => {
        const start = performance.now();
        listener(event);
        for (let turn = 0; turn < 20; turn++) await undefined;
        replies.milliseconds += performance.now() - start;
      });
    },
  });
}

/** In the page: a terrain that nobody waits for, from its making to each stage. */
async function timeStart(preset) {
  const [{ createField, presets }, { Terrain }] = await Promise.all(
    ['index', 'three'].map((name) => import(`/dist/${name}.js`)),
  );
  const camera = globalThis.game.camera.clone();
  const start = performance.now();
  const times = {};
  const reach = (stage, isReached) => (times[stage] ??= isReached ? performance.now() - start : undefined);
  const under = ({ x, z }) => [camera.position.x - x, camera.position.z - z].every((at) => at >= 0 && at < 64);
  const terrain = new Terrain(createField(presets[preset]), {
    onNearChunk: (chunk) => void reach('solid', under(chunk)),
  });
  do {
    await new Promise(requestAnimationFrame);
    terrain.update(camera);
    const ground = terrain.heightAt(camera.position.x, camera.position.z);
    if (ground !== undefined) camera.position.y = ground + 3;
    reach('first', ground !== undefined);
  } while (terrain.refining);
  reach('whole', true);
  terrain.dispose();
  return { preset, ...times };
}

const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];

export async function measureGame(launch, url) {
  const browser = await launch();
  try {
    const page = await browser.newPage();
    await page.setViewport({ width: 640, height: 360 });
    await page.evaluateOnNewDocument(timeReplies);
    await page.goto(`${url}examples/game/`);
    await page.waitForFunction(() => globalThis.game, { polling: 50, timeout: 0 });
    await page.evaluate(stop);
    const starts = [];
    for (const preset of ['alpine', 'mountains']) starts.push(await page.evaluate(timeStart, preset));
    const { updates, uploads, renders, ...rest } = await page.evaluate(run, SECONDS);
    const spread = (values) => ({
      median: median(values),
      p95: percentile(values, 0.95),
      p99: percentile(values, 0.99),
    });
    return { update: spread(updates), upload: spread(uploads), render: median(renders), starts, ...rest };
  } finally {
    await browser.close();
  }
}

export function describeGame({ update, upload, render, ran, ground, withShadows, starts }) {
  const figures = ({ median, p95, p99 }, unit) =>
    `${median.toFixed(1)} ${unit} at the median, ${p95.toFixed(1)} at p95 and ${p99.toFixed(1)} at p99`;
  const drawn = ({ triangles, calls }) => `${triangles.toLocaleString('en')} triangles in ${calls} calls`;
  return [
    `The game, over a run of ${ran.toFixed(0)} m: the terrain takes ${figures(update, 'ms')} of the main thread a frame,`,
    `and changes ${figures(upload, 'MB')}. three.js takes ${render.toFixed(1)} ms to issue a still frame.`,
    `It draws ${drawn(ground)} for the ground, and ${drawn(withShadows)} with objects and shadows.`,
    ...starts.map(
      ({ preset, first, solid, whole }) =>
        `${preset}: first ground after ${first.toFixed(0)} ms, a collider after ${solid.toFixed(0)}, and all of it after ${whole.toFixed(0)}.`,
    ),
  ].join('\n');
}
