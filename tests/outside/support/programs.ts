import { execFile, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { promisify } from 'node:util';
import { beforeAll } from 'vitest';

const INSTALL_TIMEOUT_MS = 900_000;

/** Runs a program that must succeed, and gives its `stdout` and `stderr`. The options are those of `execFile`. */
export function runProgram(command, args, options = {}) {
  return promisify(execFile)(command, args.map(String), { maxBuffer: 2 ** 28, ...options });
}

function isInstalled(name) {
  const { stdout } = spawnSync('dpkg-query', ['--show', '--showformat=${db:Status-Status}', name], {
    encoding: 'utf8',
  });
  return stdout?.startsWith('installed');
}

async function install(packages) {
  const missing = packages.filter((name) => !isInstalled(name));
  if (missing.length === 0) return;
  const command = ['install', '-y', '--no-install-recommends', ...missing];
  if (process.getuid?.() !== 0 || !existsSync('/etc/debian_version'))
    throw new Error(`These tests need Debian's packages. As root on Debian, run: apt-get ${command.join(' ')}`);
  console.error(`Installing ${missing.join(', ')}`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  await runProgram('apt-get', ['update', '-qq'], { env });
  await runProgram('apt-get', ['-qq', '-o', 'DPkg::Lock::Timeout=300', ...command], { env });
}

/** Installs whichever of these Debian packages are missing before a file's tests, or else fails them and says how. */
export function usePackages(...packages) {
  beforeAll(() => install(packages), INSTALL_TIMEOUT_MS);
}
