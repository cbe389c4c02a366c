import { expect, test } from 'vitest';
import { cliPath, execute, scratchFolder } from '../../support/cli.ts';
import { pastLimits, writeFiles } from './past-limits.ts';

const CAP_MIB = 512;

/** Linux refuses the process any writable memory past the cap. */
export function infoUnderCap(path) {
  const command = [process.execPath, cliPath, 'info', path];
  return execute('bash', ['-c', `ulimit -d ${CAP_MIB * 1024}; exec "$@"`, 'bash', ...command]);
}

test.each(Object.entries(pastLimits))('%s past the limit: refused under a cap on memory', async (_, [words, make]) => {
  const { status, stderr } = await infoUnderCap(writeFiles(scratchFolder(), make()));
  expect(stderr).toContain(words);
  expect(stderr).toContain("Sulcus's limit");
  expect(status).toBe(2);
});
