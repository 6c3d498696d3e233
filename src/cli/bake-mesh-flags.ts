// The flags of `bake` that shape a mesh.
import { Option, type Command } from 'commander';
import { flagOf, meshSettingsShape } from '../io/bake/mesh/settings.js';
import { parseNumber } from '../recipe/overrides.js';
import { validate } from '../recipe/validate.js';

function numberOption(key: keyof typeof meshSettingsShape, value: string, help: string): Option {
  const flag = `--${flagOf(key)}`;
  return new Option(`${flag} <${value}>`, help).argParser((text) =>
    validate(meshSettingsShape[key], parseNumber(flag, text), flag),
  );
}

export function withMeshFlags(command: Command): Command {
  const options = [
    numberOption('maxError', 'distance', 'use fewer triangles, and stay within this of every height'),
    numberOption('maxTriangles', 'n', 'use at most so many triangles in each file, and say what error that leaves'),
    new Option('--meshopt', 'compress a GLB; positions stay exact'),
    new Option('--solid', 'close the mesh with walls and a flat base, for printing'),
    numberOption('printSize', 'mm', "a solid's longer side, in millimetres (default: the terrain's units)"),
    numberOption('exaggeration', 'factor', "multiply a solid's heights (default: 1)"),
    numberOption(
      'base',
      'thickness',
      "under a solid's lowest ground, in mm with --print-size (default: 2% of its side)",
    ),
    new Option('--up <axis>', 'the axis of the heights (default: z for a solid or a 3MF, else y; a GLB has y)').choices(
      ['y', 'z'],
    ),
  ];
  for (const option of options) command.addOption(option.helpGroup('Options for a mesh:').conflicts('set'));
  return command;
}
