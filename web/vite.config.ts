import { fileURLToPath } from 'node:url';
import { defineConfig, type Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';

const POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  // Observable Plot styles its figures inline.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  // For the public files that a recipe names, once the reader has agreed.
  "connect-src 'self' https:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** In the page itself, since many static hosts can't set headers. */
const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: () => [{ tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: POLICY } }],
};

export default defineConfig({
  root: fileURLToPath(new URL('.', import.meta.url)),
  // Relative, so that the site works under any path.
  base: './',
  logLevel: 'warn',
  worker: { format: 'es' },
  build: { outDir: '../dist/site', emptyOutDir: true, target: ['es2022', 'safari17'], chunkSizeWarningLimit: 8000 },
  plugins: [
    contentSecurityPolicy,
    VitePWA({
      strategies: 'injectManifest',
      srcDir: 'hosting',
      filename: 'service-worker.ts',
      injectRegister: false,
      manifest: false,
      injectManifest: {
        rollupFormat: 'iife',
        globPatterns: ['index.html', 'icon.svg', 'assets/*.{js,css,wasm}', '{lessons,samples}/index.json'],
        // The HDF5 library is several megabytes that few files need. It is kept once it has been used.
        globIgnores: ['assets/hdf5*'],
        maximumFileSizeToCacheInBytes: 2 ** 23,
      },
    }),
  ],
});
