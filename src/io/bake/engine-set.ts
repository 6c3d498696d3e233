// The rasters that an engine's landscape takes, all of one moment.
import { InputError } from '../../errors.js';
import { createField, type Field } from '../../field/field.js';
import { riversOf } from '../../field/rivers.js';
import { applyOverrides } from '../../recipe/overrides.js';
import { extensionOf } from '../mesh/names.js';
import { engineNames, engines, type EngineName } from './engines.js';
import type { MapName } from './maps.js';
import { checkRequest, type BakeRequest } from './request.js';
import type { BakeSettings } from './settings.js';
import { joinedSize, tileSides } from './tiling.js';
import { isZip, requireFitsZip } from './zip.js';

/** The files of one map. */
export interface Member {
  readonly field: Field;
  readonly request: BakeRequest;
}

export interface EngineSet {
  readonly engine: EngineName;
  /** What every file's name starts with. */
  readonly stem: string;
  /** The heights come first. */
  readonly members: readonly Member[];
}

/** The same land, with one sample fewer along each side of each tile. */
function withSmallerTiles(field: Field, { size, counts }: BakeRequest): Field {
  const [columns, rows] = tileSides(size, counts, true, (step) => step - 1);
  return createField(applyOverrides(field.recipe, { size: [...joinedSize([columns, rows], counts, true)] }), field);
}

/** Checks all that can be checked before any work. An extension other than .zip picks the format of the heights. */
export function planSet(field: Field, name: string, settings: BakeSettings): EngineSet {
  const { engine, map = 'height', range, tiles, detail } = settings;
  if (!engine)
    throw new InputError(`a set is for one engine, and none is named. Choose from ${engineNames.join(', ')}.`);
  if (map !== 'height')
    throw new InputError(`a set holds all its maps, and ${map} alone is asked for. Keep one of the two.`);
  const { formats, paint } = engines[engine];
  const given = extensionOf(name);
  if (![...formats, 'zip', ''].includes(given))
    throw new InputError(
      `Cannot write a set for ${engine} to ${name}. End its name in .${[...formats, 'zip'].join(', .')}, or in no extension.`,
    );
  const stem = given ? name.slice(0, -given.length - 1) : name;
  const format = formats.includes(given) ? given : formats[0];

  const ofHeights = { ...settings, detail: 1 };
  const wantsRange = tiles !== undefined && !range && format !== 'exr';
  const heights = checkRequest(field, `${stem}_height.${format}`, {
    ...ofHeights,
    ...(wantsRange && { trueRange: true }),
  });
  const member = (map: MapName, own: BakeSettings = {}, of = field): Member => ({
    field: of,
    request: checkRequest(of, `${stem}_${map}.png`, { ...ofHeights, range: undefined, trueRange: false, map, ...own }),
  });
  const members = [
    { field, request: heights },
    member(paint.map, {}, paint.powerOfTwo ? withSmallerTiles(field, heights) : field),
    member('color', { detail }),
    member('normal', { detail }),
    ...(riversOf(field) ? [member('water')] : []),
  ];
  if (isZip(name))
    requireFitsZip(
      name,
      members.map(({ request }) => request),
    );
  return { engine, stem, members };
}
