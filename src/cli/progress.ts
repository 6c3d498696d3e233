// What a command prints: its result on stdout, and its progress and notes on stderr.
import { fstatSync, writeFileSync } from 'node:fs';
import { messageOf } from '../errors.js';
import { writeFailure } from './system-errors.js';

const BAR_WIDTH = 30;

/** Returns a callback that draws a bar on stderr, where that is a terminal. */
export function progressBar(label: string): (done: number) => void {
  return (done) => {
    if (!process.stderr.isTTY) return;
    const bar = '█'.repeat(Math.round(done * BAR_WIDTH)).padEnd(BAR_WIDTH, '░');
    process.stderr.write(`\r${label} ${bar} ${Math.floor(100 * done)}%\x1b[K`);
  };
}

/** Names the step that is starting, for work that cannot tell how far it is. */
export function showStep(step: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r${step}…\x1b[K`);
}

function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
}

/** A note may quote a file, so control characters other than line ends are kept from the terminal. */
export function printNote(text: string): void {
  clearProgress();
  console.error(text.replace(/[^\P{Cc}\n]/gu, '\uFFFD'));
}

/** Prints a command's result on stdout: `data` under --json, and otherwise `text`. */
export function printResult({ json }: { json?: boolean }, data: object, text: string): void {
  clearProgress();
  const result = json ? JSON.stringify(data, null, 2) : text;
  try {
    // `console` takes a write that a full disk cut short for a whole one.
    if (fstatSync(1).isFile()) writeFileSync(1, `${result}\n`);
    else console.log(result);
  } catch (error) {
    failStdout(error);
  }
}

/** Makes the command fail, for a result that did not arrive. A reader that has left, as `head` does, needs no word. */
export function failStdout(error: unknown): void {
  if ((error as NodeJS.ErrnoException).code !== 'EPIPE')
    printNote(`terrawave: ${messageOf(writeFailure('the result to stdout', error))}`);
  process.exitCode ||= 1;
}
