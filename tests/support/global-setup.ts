import { launchChrome, ensureChrome } from './chrome.js';
import { serveProject } from './serve.js';

export default async function setup(project) {
  // The command line finds its software adapter through this too.
  process.env.CHROME_PATH = ensureChrome();
  const server = await serveProject();
  const browser = await launchChrome(`${server.url}tests/support/blank.html`);
  project.provide('url', server.url);
  project.provide('browser', browser.wsEndpoint());
  return async () => {
    await browser.close();
    await server.close();
  };
}
