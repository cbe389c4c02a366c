const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
const picker = document.querySelector('input');

picker?.addEventListener('change', () => worker.postMessage([...(picker.files ?? [])]));
worker.onmessage = ({ data }: MessageEvent<string>) => document.querySelector('output')?.replaceChildren(data);
