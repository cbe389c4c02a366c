import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

export default defineConfig({
  root: fileURLToPath(new URL('.', import.meta.url)),
  // Relative, so that the site works under any path.
  base: './',
  logLevel: 'warn',
  worker: { format: 'es' },
  build: { outDir: '../dist/site', emptyOutDir: true, target: ['es2022', 'safari17'] },
});
