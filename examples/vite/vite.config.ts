import { defineConfig } from 'vite';

export default defineConfig({
  worker: { format: 'es' },
  // The engine finds its .wasm file beside itself, so it must not be moved into a prebundle.
  optimizeDeps: { exclude: ['sulcus'] },
  // Without these two headers Sulcus runs on one thread.
  server: { headers: { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' } },
});
