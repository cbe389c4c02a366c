import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { SulcusError } from '../api/node.ts';

export function builtSite(): string {
  const folder = join(dirname(createRequire(import.meta.url).resolve('sulcus/package.json')), 'dist/site');
  if (!existsSync(folder)) throw new SulcusError('missing_file', 'The page has not been built. Run "npm run build".');
  return folder;
}
