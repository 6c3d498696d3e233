// The flags that keep a part fit to print.
import type { Command } from 'commander';
import { parseEnd } from '../mesh/repair/keep.js';
import type { Printing } from '../mesh/repair/printing.js';
import { wholeNumber } from './common-flags.js';

export interface PrintFlags extends Omit<Printing, 'keepMaterials'> {
  keepMaterial?: string[];
}

/** A flag that may be repeated, and takes a list each time. */
const listOf =
  <Item>(parse: (text: string) => Item) =>
  (text: string, earlier: Item[] = []): Item[] => [...earlier, ...text.split(',').map((each) => parse(each))];

export function withPrintFlags(command: Command): Command {
  return command
    .option('--repair', 'close seams, turn facets outward, and weaken the bumps wherever triangles would cross')
    .option(
      '--keep-flat <end,...>',
      'keep the faces at an end of an axis flat, such as -z for the base',
      listOf((text) => parseEnd('--keep-flat', text)),
    )
    .option(
      '--keep-material <name>',
      'give this material no relief; repeat it for more',
      (name, earlier: string[] = []) => [...earlier, name],
    )
    .option(
      '--keep-faces <n,...>',
      'give no relief to the faces that hold these triangles, as picked in the viewer',
      listOf(wholeNumber('--keep-faces', 0, 2 ** 31)),
    );
}

export function printingOf({ repair, keepFlat, keepMaterial, keepFaces }: PrintFlags): Printing {
  return { repair, keepFlat, keepMaterials: keepMaterial, keepFaces };
}
