import { expect, test } from 'vitest';
import { presets } from '../../src/index.js';
import { readSettings, writeSettings } from '../../src/viewer/address-settings.js';
import { commandLine, pathArgument } from '../../src/viewer/command-line.js';
import { Store } from '../../src/viewer/store.js';
import { referenceMesh } from '../support/meshes.js';

const ORBIT = { target: [1, 2, 3], distance: 50, yaw: 1, pitch: 0.5 };

function storeOf(preset, playing = false) {
  const store = new Store({ playing });
  store.open({ recipe: presets[preset] });
  store.forgetHistory();
  return store;
}

const reseed = (store, seed, options) => store.edit({ recipe: { ...store.state.recipe, seed } }, options);

test('a drag that ends on a refused value keeps its last good one, as one step', () => {
  const store = storeOf('dunes');
  const first = store.state.recipe.seed;
  for (const seed of [101, 102]) reseed(store, seed, { final: false });
  expect(() => reseed(store, -1)).toThrow('seed is -1');
  reseed(store, 103);
  store.undo();
  expect(store.state.recipe.seed).toBe(102);
  store.undo();
  expect([store.state.recipe.seed, store.canUndo]).toEqual([first, false]);
});

test('an edit that changes nothing is no step, and is not announced', () => {
  const store = storeOf('dunes');
  const heard = [];
  store.watch(['recipe', 'field'], (state) => heard.push(state));
  store.edit({ recipe: structuredClone(store.state.recipe) });
  expect([heard, store.canUndo]).toEqual([[], false]);
});

test('Undo leaves the camera and the time, unless it brings back another terrain or area', () => {
  const store = storeOf('dunes');
  reseed(store, 101);
  store.set({ orbit: ORBIT });
  store.setMoment(4);
  store.undo();
  expect(store.state).toMatchObject({ orbit: ORBIT, time: 4 });
  for (const leave of [
    () => store.open({ recipe: presets.ocean }),
    () => store.edit({ recipe: { ...store.state.recipe, grid: { extent: 9 } } }),
  ]) {
    leave();
    expect(store.state.orbit).toBeUndefined();
    store.undo();
    expect(store.state).toMatchObject({ orbit: ORBIT, time: 4 });
  }
});

test('the moment stays while time runs, and a pause takes the time on screen', () => {
  const store = storeOf('ocean', true);
  store.tick(1.23456);
  expect(store.state).toMatchObject({ time: 1.235, moment: 0 });
  store.setPlaying(false);
  store.tick(1);
  expect(store.state).toMatchObject({ time: 1.235, moment: 1.235 });
  expect(() => store.setMoment(1e300)).toThrow('time is 1e+300');
});

test('going back from a subdivision keeps the edits that were made meanwhile', () => {
  const store = storeOf('dunes');
  store.open({ mesh: { name: 'a.stl', model: referenceMesh('peanut'), targetEdge: 0 } });
  const { mesh } = (store.shown = store.state);
  store.edit({ mesh: { ...mesh, targetEdge: 0.001 } });
  reseed(store, 101);
  store.goBack();
  expect(store.state.mesh).toBe(mesh);
  expect(store.state.recipe.seed).toBe(101);
});

test.each([
  '',
  '?time=0',
  '?time=2.5&play=1',
  '?view=slope&quality=low&instrument=map&map-style=fire&time=-3&orbit=10,-20,300.5&target=1,2.25,3',
])('the settings of "%s" are written as they are read', (query) => {
  const store = storeOf('dunes');
  const url = new URL(`http://localhost/${query}`);
  const { settings, faults } = readSettings(url, ['lit', 'slope'], true);
  store.open({}, settings);
  expect([faults, writeSettings(new URL('http://localhost/'), store.state, true).search]).toEqual([[], query]);
});

test('a switch in a link is on for 1 or no value, and off for 0, and anything else is named', () => {
  const read = (query) => readSettings(new URL(`http://localhost/?${query}`), ['lit'], true);
  expect(read('time=2&play&walk').settings).toMatchObject({ playing: true, walking: true });
  expect(read('time=2&play=0&walk=0').settings).toMatchObject({ playing: false, walking: false });
  expect(read('play=0').settings.playing).toBe(false);
  expect(read('walk=yes').faults).toEqual(['This link: walk is "yes". Use 1 or 0.']);
});

test('each bad setting of a link is named, and the good ones are kept', () => {
  const url = new URL('http://localhost/?view=gate&time=soon&orbit=1,2,0&quality=low');
  const { settings, faults } = readSettings(url, ['lit', 'slope'], true);
  expect(settings).toMatchObject({ view: 'lit', moment: 0, orbit: undefined, quality: 'low' });
  expect(faults).toEqual([
    'This link: view is "gate". Use lit or slope.',
    expect.stringContaining('time is "soon"'),
    expect.stringContaining('Give a distance above 0'),
  ]);
});

test.each([
  ['my rock.stl', '"my rock.stl"'],
  ["$5 o'clock.stl", "'$5 o'\\''clock.stl'"],
  ['-a.stl', './-a.stl'],
])('a command names %s so that a shell passes it on', (name, written) => {
  expect(commandLine(['displace', pathArgument(name)], 'a.glb', {})).toBe(`terrawave displace ${written} -o a.glb`);
});
