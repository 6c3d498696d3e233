// Runs a GPU section on each adapter. A section is a file that exports `measure(gpu, options)` and `describe(result)`.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { machine } from 'node:os';
import { fileURLToPath } from 'node:url';
import { runnerImport } from 'vite';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

const { chooseFlags, launchChrome } = (await runnerImport(here('../support/chrome.ts'))).module;
const { serveProject } = (await runnerImport(here('../support/serve.ts'))).module;

const SYSTEM_LAVAPIPE = [`lvp_icd.${machine()}.json`, 'lvp_icd.json'].map((name) => `/usr/share/vulkan/icd.d/${name}`);

/** Named in the environment, a driver serves the second run alone. The first keeps the machine's usual adapter. */
const secondDriver = process.env.VK_DRIVER_FILES ?? SYSTEM_LAVAPIPE.find((path) => existsSync(path));
delete process.env.VK_DRIVER_FILES;
delete process.env.VK_ICD_FILENAMES;

const environmentFor = (driver) => ({ ...process.env, VK_DRIVER_FILES: driver, VK_ICD_FILENAMES: driver });

/** Dawn refuses an old lavapipe. */
function dawnTakes(driver) {
  const probe = "process.exit((await (await import('webgpu')).create([]).requestAdapter()) ? 0 : 1)";
  const options = { cwd: here('.'), env: environmentFor(driver) };
  const taken = spawnSync(process.execPath, ['--input-type=module', '-e', probe], options).status === 0;
  if (!taken) console.error(`Dawn finds no adapter in ${driver}, so it is left out.`);
  return taken;
}

/** Calls `work` with a function that starts Chrome on its best adapter, and with the address of the project's files. */
export async function withChrome(work) {
  const server = await serveProject();
  try {
    const flags = await chooseFlags(`${server.url}tests/support/blank.html`);
    return await work(() => launchChrome(flags), server.url);
  } finally {
    await server.close();
  }
}

async function measureInPage({ gpu }, file, options) {
  const { measure, describe } = await import(`/tests/bench/${file}`);
  const result = await measure(gpu, { ...options, onStep: globalThis.onStep });
  return { adapter: gpu.name, result, text: describe(result) };
}

export function inChrome(file, options) {
  return withChrome(async (launch, url) => {
    const browser = await launch();
    try {
      const page = await browser.newPage();
      await page.exposeFunction('onStep', console.error);
      await page.goto(`${url}tests/support/kit.html`);
      const report = await page.evaluate(`runWithKit(${measureInPage}, ${JSON.stringify([file, options])})`);
      return { ...report, host: 'Chrome' };
    } finally {
      await browser.close();
    }
  });
}

export function onDawn(file, options, driver) {
  const output = execFileSync(process.execPath, [here('on-dawn.js'), file, JSON.stringify(options)], {
    env: environmentFor(driver),
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  return { ...JSON.parse(output), host: 'Node' };
}

/** `first` is `inChrome` or `onDawn`. Lavapipe follows where it is present, through Dawn, since Chrome does not take it. */
export async function onEachAdapter(first, file, options) {
  const reports = [await first(file, options)];
  if (secondDriver && dawnTakes(secondDriver)) reports.push(onDawn(file, options, secondDriver));
  return {
    result: reports.map(({ adapter, host, result }) => ({ adapter, host, ...result })),
    text: reports.map(({ adapter, host, text }) => `On ${adapter}, in ${host}:\n${text}`).join('\n\n'),
  };
}
