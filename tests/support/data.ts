import { join } from 'node:path';

const root = process.env.SULCUS_TEST_DATA;

/** Without the real recordings, the tests that need them are skipped: `describe.skipIf(!hasRealData)`. */
export const hasRealData = Boolean(root);

export const realData = (...parts) => join(root ?? '', ...parts);

const padded = (number, digits) => String(number).padStart(digits, '0');

export const physioNetRun = (subject, run) =>
  realData('eegmmidb', `S${padded(subject, 3)}`, `S${padded(subject, 3)}R${padded(run, 2)}.edf`);
