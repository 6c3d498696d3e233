import { execFileSync } from 'node:child_process';

const REPORT_MEMORY =
  'data:text/javascript,process.on("exit", () => console.log("\\n" + process.resourceUsage().maxRSS))';

/** Runs Node with these arguments. Gives the first line that it printed, its time and its peak memory. */
export function measure(...args) {
  const start = performance.now();
  const lines = execFileSync(process.execPath, ['--import', REPORT_MEMORY, ...args], { encoding: 'utf8' })
    .trim()
    .split('\n');
  return {
    output: lines[0],
    seconds: (performance.now() - start) / 1000,
    megabytes: Math.round((Number(lines.at(-1)) * 1024) / 1e6),
  };
}
