import build from './build.ts';
import { succeeds } from './shell.ts';

export default function start(args: string[]): void {
  build();
  process.exitCode = succeeds(process.execPath, ['dist/js/sulcus.js', 'serve', ...args]) ? 0 : 1;
}
