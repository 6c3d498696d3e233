import { fileURLToPath } from 'node:url';
import { runProgram } from './programs.js';
import { useVulkan } from './vulkan.js';

const [KIT, DENO] = ['kit.js', '../node_modules/deno/bin.cjs'].map((path) =>
  fileURLToPath(new URL(path, import.meta.url)),
);
const DENO_FLAGS = ['-A', '--no-lock', '--no-config', '--node-modules-dir=manual', '--unstable-webgpu'];

/** Returns `onDeno` and `onDawn`. Each calls `test(kit, ...values)` in a process of its own; see kit.js. */
export function useRuntimes() {
  const environment = useVulkan();
  const on =
    (...args) =>
    async (test, ...values) => {
      const running = runProgram(process.execPath, args, { env: { ...environment(), DENO_NO_UPDATE_CHECK: '1' } });
      running.child.stdin.end(`(kit) => (${test})(kit, ...${JSON.stringify(values)})`);
      return JSON.parse((await running).stdout, (_, value) => (value === 'NaN' ? NaN : value));
    };
  return { onDeno: on(DENO, 'run', ...DENO_FLAGS, KIT), onDawn: on(KIT) };
}
