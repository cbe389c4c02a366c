import { isBuiltin } from 'node:module';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import manifest from '../package.json' with { type: 'json' };

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

// Bundles the API and the command line, with the libraries that every start needs, since one file loads quicker than
// many. The engine and the package's dependencies stay outside.
export default defineConfig({
  root: here('..'),
  publicDir: false,
  logLevel: 'warn',
  build: {
    ssr: true,
    target: 'es2022',
    outDir: 'dist/js',
    license: { fileName: 'licences.md' },
    rolldownOptions: {
      input: { node: here('api/node.ts'), browser: here('api/browser.ts'), sulcus: here('cli/main.ts') },
      external: (id) => isBuiltin(id) || id.startsWith('#engine/') || id in manifest.dependencies,
      output: {
        chunkFileNames: '[name]-[hash].js',
        banner: ({ name }) => (name === 'sulcus' ? '#!/usr/bin/env node' : ''),
      },
    },
  },
  // Without the condition "node", since browsers load what is bundled too.
  ssr: { noExternal: true, resolve: { conditions: ['module', 'production'] } },
});
