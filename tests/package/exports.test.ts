// What users' programs import. saved/exports.txt lists it; a release may add lines, and may change or remove none.
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import ts from 'typescript';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { readSettings } from '../../src/viewer/address-settings.js';
import { readAddress } from '../../src/viewer/address.js';

/** A line for each export of the built package, and for each member of one, with its type. */
function listExports() {
  const entries = Object.entries(manifest.exports).filter(([, entry]) => entry.types);
  const program = ts.createProgram(
    entries.map(([, { types }]) => types),
    { strict: true, module: ts.ModuleKind.NodeNext, target: ts.ScriptTarget.ESNext, types: [] },
  );
  const checker = program.getTypeChecker();
  const lines = (symbol) =>
    symbol.declarations.map((each) =>
      each
        .getText()
        .replace(/^export declare /, '')
        .replace(/\s+/g, ' '),
    );
  return entries.flatMap(([path, { types }]) =>
    checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(types))).flatMap((alias) => {
      const symbol = checker.getAliasedSymbol(alias);
      const entry = `terrawave${path.slice(1)}`;
      if (symbol.flags & ts.SymbolFlags.Function) return lines(symbol).map((line) => `${entry} ${line}`);
      if (symbol.flags & ts.SymbolFlags.Class && alias.name !== 'InputError') {
        const own = [...symbol.members.values()].filter(({ name }) => !name.startsWith('#'));
        return [`${entry} class ${alias.name}`, ...own.flatMap(lines).map((line) => `${entry} ${alias.name}: ${line}`)];
      }
      if (!(symbol.flags & ts.SymbolFlags.Interface)) return `${entry} ${alias.name}`;
      // A field's other members are the evaluators' own.
      const isPublic = ({ name }) => alias.name !== 'Field' || name === 'recipe';
      const members = checker.getDeclaredTypeOfSymbol(symbol).getProperties().filter(isPublic);
      return members.flatMap(lines).map((line) => `${entry} ${alias.name}: ${line}`);
    }),
  );
}

test('every export, argument, option and member', async () => {
  await expect(`${listExports().sort().join('\n')}\n`).toMatchFileSnapshot('saved/exports.txt');
});

test.each(['.', './gpu', './io', './chunks', './three'])(
  'each function that %s declares is there to call',
  async (path) => {
    const module = await import(pathToFileURL(manifest.exports[path].default).href);
    const declared = readFileSync(new URL('saved/exports.txt', import.meta.url), 'utf8').matchAll(
      new RegExp(`^terrawave${path.slice(1)} (?:function|class) (\\w+)`, 'gm'),
    );
    const functions = Object.keys(module).filter((name) => !['presets', 'InputError'].includes(name));
    expect(functions.sort()).toEqual([...new Set([...declared].map(([, name]) => name))].sort());
  },
);

test("every parameter of the viewer's address", () => {
  const read = (query) => readAddress(new URL(query, 'http://localhost/'));
  expect(read('?preset=dunes&size=65x33&center=5,-6&mode=fly&eye=1,2,3&facing=90,-45')).toMatchObject({
    recipe: { grid: { size: [65, 33], extent: 1600, center: [5, -6] } },
    sizeGiven: true,
    flying: true,
    pose: { eye: [1, 2, 3], yaw: expect.closeTo(-Math.PI / 2), pitch: expect.closeTo(Math.PI / 4) },
  });
  expect(read('?mode=orbit').flying).toBe(false);
  expect(read('?preset=asteroid&edge=0.02&missing=1').mesh).toMatchObject({ targetEdge: 0.02, onlyMissing: true });
  expect(read('?preset=rubble-pile&repair=1&keep-flat=-z&keep-material=oak&keep-faces=4,18').mesh).toMatchObject({
    printing: { repair: true, keepFlat: ['-z'], keepMaterials: ['oak'], keepFaces: [4, 18] },
  });
  const settings =
    'view=slope&quality=low&instrument=map&map-style=fire&time=2.5&play=1&walk=1&orbit=145,30,2000&target=0,50,0';
  expect(readSettings(new URL(`http://localhost/?${settings}`), ['lit', 'slope'], true)).toMatchObject({
    settings: {
      view: 'slope',
      quality: 'low',
      instrument: 'map',
      mapStyle: 'fire',
      moment: 2.5,
      playing: true,
      walking: true,
      orbit: { distance: 2000, target: [0, 50, 0] },
    },
    faults: [],
  });
  expect(() => read('?mode=walk')).toThrow('mode is "walk". Use orbit or fly.');
  expect(() => read('?mode=fly&eye=1,2')).toThrow('Give x,y,z');
});
