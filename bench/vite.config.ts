import { isBuiltin } from 'node:module';
import { defineConfig } from 'vite';

export default defineConfig({
  publicDir: false,
  logLevel: 'warn',
  build: {
    ssr: 'bench/main.ts',
    target: 'es2022',
    outDir: 'build/bench',
    rolldownOptions: { external: (id) => isBuiltin(id) || /^(#engine|onnxruntime-web)/.test(id) },
  },
});
