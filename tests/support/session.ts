import { onTestFinished } from 'vitest';
import { filesAt, openSession } from '../../wasm/api/node.ts';

/** A session for the running test, with these paths or in-memory files open. */
export async function testSession(files = [], options = {}) {
  const session = await openSession({ threads: 2, ...options });
  onTestFinished(() => session.close());
  await session.add([
    ...filesAt(...files.filter((file) => typeof file === 'string')),
    ...files.filter((file) => typeof file !== 'string'),
  ]);
  return session;
}
