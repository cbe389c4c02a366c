import build from './build.ts';
import { succeeds } from './shell.ts';

export default async function start(args: string[]): Promise<void> {
  await build();
  process.exitCode = succeeds(process.execPath, ['dist/js/sulcus.js', 'serve', ...args]) ? 0 : 1;
}
