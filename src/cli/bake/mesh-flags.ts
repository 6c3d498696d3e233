// The flags of `bake` that shape a mesh.
import { Option, type Command } from 'commander';
import { flagOf, meshSettingsShape } from '../../io/bake/mesh/settings.js';
import { parseNumber } from '../../recipe/overrides.js';
import { validate } from '../../recipe/validate.js';

function numberOption(key: keyof typeof meshSettingsShape, value: string, help: string): Option {
  const flag = `--${flagOf(key)}`;
  return new Option(`${flag} <${value}>`, help).argParser((text) =>
    validate(meshSettingsShape[key], parseNumber(flag, text), flag),
  );
}

export function withMeshFlags(command: Command): Command {
  const options = [
    numberOption('maxError', 'distance', 'use fewer triangles, but stay within this distance of every height'),
    numberOption('maxTriangles', 'n', 'use at most so many triangles in each file, and say what error that leaves'),
    new Option('--meshopt', 'compress a GLB with meshopt; positions stay exact'),
    new Option('--solid', 'close the mesh with walls and a flat base, for printing'),
    numberOption('printSize', 'mm', "a solid's longer side, in millimetres (default: the terrain's units)"),
    numberOption('exaggeration', 'factor', "multiply a solid's heights (default: 1)"),
    numberOption(
      'base',
      'thickness',
      "a solid's thickness under its lowest ground, in mm with --print-size (default: 2% of its side)",
    ),
    new Option(
      '--up <axis>',
      'which axis points up: z by default for a solid or a 3MF, else y; always y in a GLB',
    ).choices(['y', 'z']),
  ];
  command.optionsGroup('Options for a mesh:');
  for (const option of options) command.addOption(option.conflicts('set'));
  return command.option('--recenter', "put the grid's middle at the origin, where an STL is most precise");
}
