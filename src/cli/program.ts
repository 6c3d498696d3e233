import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { InputError, messageOf } from '../errors.js';
import { addBake } from './commands/bake.js';
import { addBench } from './commands/bench.js';
import { addDisplace } from './commands/displace.js';
import { addInfo } from './commands/info.js';
import { addRender } from './commands/render.js';
import { addScatter } from './commands/scatter.js';
import { addSpectrum } from './commands/spectrum.js';
import { addVerify } from './commands/verify.js';
import { addView } from './commands/view.js';
import { forgetInputs } from './input-files.js';
import { failStdout, printNote } from './progress.js';

export function createProgram(): Command {
  const program = new Command('terrawave').description(manifest.description).version(manifest.version).exitOverride();
  for (const add of [addView, addBake, addRender, addVerify, addBench, addSpectrum, addInfo, addDisplace, addScatter])
    add(program);
  return program;
}

/** Runs a command line. A failure is printed with no stack trace, and sets the exit code. */
export async function run(args: readonly string[]): Promise<void> {
  forgetInputs();
  process.stdout.off('error', failStdout).on('error', failStdout);
  try {
    await createProgram().parseAsync(args, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError) {
      // Commander has printed its own message.
      if (error.exitCode !== 0) process.exitCode = 2;
    } else {
      printNote(`terrawave: ${messageOf(error)}`);
      process.exitCode = error instanceof InputError ? 2 : 1;
    }
  }
}
