import { existsSync } from 'node:fs';
import { installed, onPath } from '../shell.ts';
import { condaProgram, debian, firstThatServes, required } from './routes.ts';

const PEERS = [
  'python=3.12',
  'mne-base',
  'scikit-learn',
  'scipy',
  'pytorch-cpu',
  'pyriemann',
  'pywavelets',
  'edfio',
  'pandas',
  'safetensors',
  'h5py',
  'pymatreader',
];

const ifThere = (path: string): string | undefined => (existsSync(path) ? path : undefined);

/** One version, since each formats and warns a little differently. */
export function clangTool(name: 'clang-format' | 'clang-tidy'): string {
  return required(`${name} 22`, [
    () => installed(name, /version 22\./) ?? onPath(`${name}-22`),
    () => condaProgram('clang-tools', ['clang-tools=22', 'clang-22'], name),
    () => debian([`${name}-22`], `${name}-22`),
  ]);
}

/** For the test of the cluster example, which is skipped without it. It is large, so only CI installs it. */
export function installSnakemake(): void {
  firstThatServes([() => onPath('snakemake'), () => (process.env.CI ? debian(['snakemake'], 'snakemake') : undefined)]);
}

/** The variables by which tests and benchmarks find the browsers and the peers. Only Chromium is a must. */
export function checkersEnvironment(): NodeJS.ProcessEnv {
  const { SULCUS_CHROMIUM, SULCUS_FIREFOX, SULCUS_PYTHON } = process.env;
  return {
    SULCUS_CHROMIUM: required('Chromium or Chrome', [
      () => SULCUS_CHROMIUM ?? onPath('chromium', 'chromium-browser', 'google-chrome'),
      () => ifThere('/Applications/Google Chrome.app/Contents/MacOS/Google Chrome'),
      () => debian(['chromium', 'fonts-liberation'], 'chromium'),
    ]),
    SULCUS_FIREFOX: firstThatServes([
      () => SULCUS_FIREFOX ?? onPath('firefox-esr', 'firefox'),
      () => ifThere('/Applications/Firefox.app/Contents/MacOS/firefox'),
      () => debian(['firefox-esr'], 'firefox-esr'),
    ]),
    SULCUS_PYTHON: firstThatServes([() => SULCUS_PYTHON, () => condaProgram('peers', PEERS, 'python')]),
  };
}
