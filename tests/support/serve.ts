import { createServer } from 'vite';

/** Serves the project on loopback, as `npm start` does. */
export async function serveProject() {
  const server = await createServer({
    mode: 'development',
    logLevel: 'error',
    server: { host: '127.0.0.1', port: 0, hmr: false, watch: null },
  });
  await server.listen();
  return { url: server.resolvedUrls.local[0], close: () => server.close() };
}
