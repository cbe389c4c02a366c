import type { Block, Results } from './report.ts';
import type { Session } from './session.ts';

/** The blocks that hold results. The others name files, which may move. */
export function resultBlocks(blocks: Block[]): Block[] {
  return blocks.filter(({ section }) => section !== 'data' && section !== 'method');
}

export async function digestOf(session: Session, results: Pick<Results, 'metrics' | 'blocks'>): Promise<string> {
  const hasher = await session.platform.sha256();
  hasher.update(new TextEncoder().encode(JSON.stringify([results.metrics, resultBlocks(results.blocks)])));
  return hasher.hex();
}
