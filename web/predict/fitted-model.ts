import { SulcusError } from '../../wasm/api/errors.ts';
import type { Report } from '../../wasm/api/report.ts';
import type { Engine } from '../engine/client.ts';

const fitted = new WeakMap<Report, Uint8Array>();

/** The saved model of a report's featured variant. It is fitted on first use, from the engine's open files. */
export async function modelOf(report: Report, engine: Engine): Promise<Uint8Array> {
  if (!fitted.has(report)) {
    const { featured = [] } = report.details as { featured?: string[] };
    const alone = { ...report.recipe, only: featured, controls: [], figures: [], resultFigures: [] };
    await engine.run(alone, { onCheckpoint: (bytes) => void fitted.set(report, bytes) });
  }
  const model = fitted.get(report);
  if (!model) throw new SulcusError('mismatch', 'This analysis has no model to save.');
  return model;
}
