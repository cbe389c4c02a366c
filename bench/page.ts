import type { Browser, ElementHandle, Page } from 'puppeteer-core';
import sirv from 'sirv';
import { filesAt, type Recipe, type Report, resolveRecipe } from '../wasm/api/node.ts';
import { ISOLATION, listen } from '../wasm/cli/static-server.ts';
import { encodeLink } from '../web/links/link.ts';
import type { Trial } from './job.ts';

const LONGEST_MS = 180_000;

async function launch(name: 'chromium' | 'firefox'): Promise<Browser> {
  const { default: puppeteer } = await import('puppeteer-core');
  const options = { protocolTimeout: LONGEST_MS, defaultViewport: { width: 1280, height: 900 } };
  return name === 'firefox'
    ? puppeteer.launch({ ...options, browser: 'firefox', executablePath: process.env.SULCUS_FIREFOX })
    : puppeteer.launch({
        ...options,
        executablePath: process.env.SULCUS_CHROMIUM,
        args: process.getuid?.() === 0 ? ['--no-sandbox'] : [],
      });
}

/** Catches what the page's "report.json" button would save. */
function savedReport(page: Page): Promise<string> {
  return page.evaluate(
    () =>
      new Promise<string>((resolve) => {
        URL.createObjectURL = (blob) => (resolve((blob as Blob).text()), '#');
        HTMLAnchorElement.prototype.click = () => undefined;
        [...document.querySelectorAll('button')].find(({ textContent }) => textContent === 'report.json')?.click();
      }),
  );
}

async function analyse(page: Page, address: string, locations: string[]): Promise<Report> {
  await page.goto('about:blank');
  await page.goto(address);
  const picker = (await page.waitForSelector(
    'input[type=file]:not([webkitdirectory])',
  )) as ElementHandle<HTMLInputElement>;
  await picker.uploadFile(...locations);
  await page.waitForFunction(
    () => {
      [...document.querySelectorAll('button')]
        .find(({ textContent }) => textContent === 'Run the analysis' && !document.querySelector('.report'))
        ?.click();
      return (
        document.querySelector('.report[aria-busy=false][data-digest]') && !document.querySelector('.picture:empty')
      );
    },
    { timeout: LONGEST_MS, polling: 'mutation' },
  );
  return JSON.parse(await savedReport(page)) as Report;
}

/** A recipe through the built page in both browsers: loading the page, starting the engine, running and drawing. */
export function throughPage(recipe: Recipe | string, paths: string[]): Pick<Trial<Report>, 'ours' | 'close'> {
  const locations = filesAt(...paths).map(({ location }) => location);
  const files = sirv('dist/site');
  const serving = listen((request, response) => files(request, response.setHeaders(ISOLATION)));
  let open: { name: string; browser: Browser; page: Page } | undefined;
  const through = (name: 'chromium' | 'firefox') => async (): Promise<Report> => {
    if (open?.name !== name) {
      await open?.browser.close();
      const browser = await launch(name);
      open = { name, browser, page: await browser.newPage() };
    }
    const link = encodeLink({ recipe: resolveRecipe(recipe) });
    return analyse(open.page, `${(await serving).url}#/run?link=${link}`, locations);
  };
  return {
    ours: { chromium: through('chromium'), firefox: through('firefox') },
    async close() {
      await open?.browser.close();
      (await serving).server.close();
    },
  };
}
