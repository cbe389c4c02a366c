import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { button, chooseFiles, finished, saved, useBrowser } from '../support/browser.ts';
import { hasRealData, physioNetRun } from '../support/data.ts';

describe.skipIf(!hasRealData)('the panel for saved models', () => {
  const visit = useBrowser();

  test('applies the model of a result, and one saved earlier, as the result scored it', async () => {
    const page = await visit('#/motor-imagery');
    const subjects = [14, 15, 16, 17, 18];
    const imagined = subjects.map((subject) => physioNetRun(subject, 4));
    await chooseFiles(page, [...subjects.map((subject) => physioNetRun(subject, 3)), ...imagined]);
    const digest = await finished(page);
    const panel = page.getByRole('region', { name: 'Use the model' });
    const [recordings, models] = [panel.locator('input[multiple]'), panel.locator('input:not([multiple])')];

    await recordings.setInputFiles(imagined);
    await panel.getByText('own labels on 43 of 75').waitFor();

    const buffer = await saved(page, 'Save the model');
    const open = (bytes) =>
      models.setInputFiles({ name: 'model.safetensors', mimeType: 'application/octet-stream', buffer: bytes });
    await open(buffer.subarray(0, 50));
    await recordings.setInputFiles(imagined);
    expect(await panel.getByRole('alert').textContent()).toContain('cut short');

    await open(buffer);
    await recordings.setInputFiles(physioNetRun(15, 3));
    await panel.getByText('trained on S015R03.edf').waitFor();

    const dataTransfer = await page.evaluateHandle(
      (base64) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], 'S014R03.edf'));
        return transfer;
      },
      readFileSync(physioNetRun(14, 8), 'base64'),
    );
    await panel.dispatchEvent('drop', { dataTransfer });
    await panel.getByText('trained on S014R03.edf').waitFor();
    expect(await finished(page)).toBe(digest);

    await button(page, 'Close all').click();
    await panel.getByText('Open a model that you saved earlier').waitFor();
    await open(buffer);
    await recordings.setInputFiles(imagined);
    await panel.getByText('own labels on 43 of 75').waitFor();
  });
});
