import { createServer } from 'vite';

/** Serves the project on loopback, as `npm start` does. */
export async function serveProject() {
  const server = await createServer({
    mode: 'development',
    logLevel: 'error',
    server: { host: '127.0.0.1', port: 0, hmr: false, watch: null },
    // Finding every dependency up front keeps Vite from reloading a page in the middle of a test.
    optimizeDeps: { entries: ['index.html', 'tests/support/*.html'] },
  });
  await server.listen();
  return { url: server.resolvedUrls.local[0], close: () => server.close() };
}
