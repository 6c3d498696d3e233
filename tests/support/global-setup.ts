import { preview } from 'vite';
import { chooseFlags, ensureChrome } from './chrome.js';
import { serveProject } from './serve.js';

export default async function setup(project) {
  // The command line finds its software adapter through this too.
  process.env.CHROME_PATH = ensureChrome();
  const server = await serveProject();
  project.provide('url', server.url);
  project.provide('flags', await chooseFlags(`${server.url}tests/support/blank.html`));
  // The built viewer loads in a fraction of the time that its hundreds of modules take.
  const built = await preview({ mode: 'production', logLevel: 'error', preview: { host: '127.0.0.1', port: 0 } });
  project.provide('builtUrl', built.resolvedUrls.local[0]);
  return () => Promise.all([server.close(), built.close()]);
}
