import { copyFile, mkdir, readdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress } from 'node:zlib';
import { cacheFolder } from './toolchain/routes.ts';

/**
 * Puts NAME.br beside each file, for hosts that serve those. Brotli's best takes many seconds for the engine, so the
 * results are kept by name, which holds a hash of the contents.
 */
export async function precompress(folder: string): Promise<void> {
  const store = join(cacheFolder(), 'brotli');
  await mkdir(store, { recursive: true });
  const kept = new Set(await readdir(store));
  const compress = async (name: string): Promise<void> => {
    if (!kept.has(name)) {
      await writeFile(join(store, `${name}.part`), await promisify(brotliCompress)(await readFile(join(folder, name))));
      await rename(join(store, `${name}.part`), join(store, name));
    }
    await copyFile(join(store, name), join(folder, `${name}.br`));
  };
  await Promise.all((await readdir(folder)).map(compress));
}
