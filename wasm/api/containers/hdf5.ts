import type * as H5 from 'h5wasm';
import type { TypedArray } from '../nd-array.ts';
import { type Element, mat5File, numberMatrix, structMatrix, textMatrix } from './mat5.ts';

const SCRATCH_FILE = 'input.mat';
const H5T_FLOAT = 1;
const DEEPEST = 64;
const MOST_VALUES = 1_000_000;
const MOST_BYTES = 1536 * 2 ** 20;

let library: { h5: typeof H5; module: Awaited<typeof H5.ready> } | undefined;

/** It is a megabyte, so it is fetched only for a file that needs it. */
export async function loadHdf5(): Promise<void> {
  const h5 = await import('h5wasm');
  library = { h5, module: await h5.ready };
}

/** Follows MATLAB's layout: dimensions reversed, and cells and struct arrays as references into "#refs#". */
class Converter {
  readonly #targets = new Map<string, string>();
  #values = 0;
  #bytes = 0;

  constructor(
    private readonly h5: typeof H5,
    private readonly file: H5.File,
    private readonly names: string[],
  ) {
    // The library's own dereference searches the whole file each time.
    const group = file.get('#refs#');
    for (const name of group instanceof h5.Group ? group.keys() : []) {
      const path = `/#refs#/${name}`;
      this.#targets.set(new h5.Dataset(file.file_id, path).create_reference().ref_data.join(), path);
    }
  }

  variables(): Element[] {
    return this.#fields(this.file).map((name) => this.#convert(this.file.get(name), 1, name));
  }

  #fields(group: H5.Group): string[] {
    return group.keys().filter((name) => this.names.includes(name));
  }

  #read(dataset: H5.Dataset): H5.OutputData | null {
    const { total_size: count, size } = dataset.metadata;
    this.#bytes += count * size;
    if (this.#bytes > MOST_BYTES)
      throw new Error(`it holds more than ${String(MOST_BYTES)} bytes, which is Sulcus's limit.`);
    return dataset.value;
  }

  #follow(reference: H5.OutputData | undefined, depth: number, name = ''): Element {
    const path = reference instanceof this.h5.Reference ? this.#targets.get(reference.ref_data.join()) : undefined;
    return this.#convert(path === undefined ? null : this.file.get(path), depth + 1, name);
  }

  #convert(entity: H5.Entity | null, depth: number, name = ''): Element {
    if (depth > DEEPEST || ++this.#values > MOST_VALUES) throw new Error("it is nested past Sulcus's limit.");
    if (entity instanceof this.h5.Group) return this.#struct(entity, depth, name);
    if (!(entity instanceof this.h5.Dataset)) return numberMatrix([], [0, 0], name);
    // Attributes are slow to read, and only integers can stand for text or for an empty array.
    const attrs = entity.metadata.type === H5T_FLOAT ? {} : entity.attrs;
    const value = 'MATLAB_empty' in attrs ? null : this.#read(entity);
    if (Array.isArray(value)) return this.#follow(value[0], depth, name);
    if (typeof value === 'number') return numberMatrix([value], [1, 1], name);
    if (!ArrayBuffer.isView(value)) return numberMatrix([], [0, 0], name);
    if (attrs.MATLAB_class?.value === 'char') return textMatrix(value as Uint16Array, name);
    return numberMatrix(value as TypedArray, [...(entity.shape ?? [])].reverse(), name);
  }

  #struct(group: H5.Group, depth: number, name: string): Element {
    const fields = this.#fields(group);
    const members = fields.map((field) => group.get(field));
    const columns = members
      .flatMap((member) =>
        member instanceof this.h5.Dataset && !('MATLAB_class' in member.attrs) ? [this.#read(member)] : [],
      )
      .filter((column) => Array.isArray(column));
    const [first] = columns;
    const elements =
      first && columns.length === fields.length
        ? first.map((_, index) => columns.map((column) => this.#follow(column[index], depth)))
        : [members.map((member) => this.#convert(member, depth + 1))];
    return structMatrix(fields, elements, name);
  }
}

/** Rewrites a MAT 7.3 file as MAT 5, with only the variables and fields in the space-separated `names`. */
export function mat5FromHdf5(bytes: Uint8Array, names: string): Uint8Array {
  if (!library) throw new Error('the HDF5 library has not been loaded.');
  const { h5, module } = library;
  module.activate_throwing_error_handler();
  module.FS.writeFile(SCRATCH_FILE, bytes);
  let file: H5.File | undefined;
  try {
    file = new h5.File(SCRATCH_FILE, 'r');
    return mat5File(new Converter(h5, file, names.split(' ')).variables());
  } catch (error) {
    // The library's messages are its C call stack.
    throw error instanceof Error && !error.message.includes('HDF5-DIAG')
      ? error
      : new Error('it is damaged or cut short.');
  } finally {
    file?.close();
    module.FS.unlink(SCRATCH_FILE);
  }
}
