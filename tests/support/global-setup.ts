import { chooseFlags, ensureChrome } from './chrome.js';
import { serveProject } from './serve.js';

export default async function setup(project) {
  // The command line finds its software adapter through this too.
  process.env.CHROME_PATH = ensureChrome();
  const server = await serveProject();
  project.provide('url', server.url);
  project.provide('flags', await chooseFlags(`${server.url}tests/support/blank.html`));
  return server.close;
}
