import { chmodSync, copyFileSync } from 'node:fs';
import { compileEngine } from './compile.ts';
import { precompress } from './precompress.ts';
import { packageProgram, run } from './shell.ts';

export function bundle(folder: 'wasm' | 'web' | 'bench'): void {
  run(packageProgram('vite'), ['build', '--config', `${folder}/vite.config.ts`]);
}

export default async function build(): Promise<void> {
  compileEngine();
  bundle('wasm');
  chmodSync('dist/js/sulcus.js', 0o755);
  run(packageProgram('tsc'), ['--project', 'wasm/api/tsconfig.types.json']);
  copyFileSync('wasm/api/engine-module.d.ts', 'dist/types/engine-module.d.ts');
  bundle('web');
  await precompress('dist/site/assets');
}
