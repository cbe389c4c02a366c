import type { TypedArray } from '../nd-array.ts';

/** A MAT 5 data element, in parts that are joined once at the end. */
export type Element = Uint8Array[];

const MI = { int8: 1, uint16: 4, int32: 5, uint32: 6, single: 7, double: 9, matrix: 14 };
const MX = { struct: 2, char: 4, double: 6 };
const FIELD_NAME_BYTES = 64;

const byteLength = (parts: Element): number => parts.reduce((sum, part) => sum + part.length, 0);

function bytesOf({ buffer, byteOffset, byteLength: length }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, length);
}

function element(type: number, parts: Element): Element {
  const size = byteLength(parts);
  return [bytesOf(Uint32Array.of(type, size)), ...parts, new Uint8Array(-size & 7)];
}

function matrix(arrayClass: number, shape: number[], name: string, body: Element): Element {
  return element(MI.matrix, [
    ...element(MI.uint32, [bytesOf(Uint32Array.of(arrayClass, 0))]),
    ...element(MI.int32, [bytesOf(Int32Array.from(shape))]),
    ...element(MI.int8, [new TextEncoder().encode(name)]),
    ...body,
  ]);
}

/** `values` are in column-major order. */
export function numberMatrix(values: TypedArray | number[], shape: number[], name = ''): Element {
  const isSingle = values instanceof Float32Array;
  const stored = isSingle || values instanceof Float64Array ? values : Float64Array.from(values as number[], Number);
  return matrix(MX.double, shape, name, element(isSingle ? MI.single : MI.double, [bytesOf(stored)]));
}

export function textMatrix(codes: ArrayLike<number>, name = ''): Element {
  return matrix(MX.char, [1, codes.length], name, element(MI.uint16, [bytesOf(Uint16Array.from(codes))]));
}

/** Each of `elements` has a value for each field. */
export function structMatrix(fields: string[], elements: Element[][], name = ''): Element {
  const names = new TextEncoder().encode(fields.map((field) => field.padEnd(FIELD_NAME_BYTES, '\0')).join(''));
  return matrix(MX.struct, [1, elements.length], name, [
    ...element(MI.int32, [bytesOf(Int32Array.of(FIELD_NAME_BYTES))]),
    ...element(MI.int8, [names]),
    ...elements.flat(2),
  ]);
}

export function mat5File(variables: Element[]): Uint8Array {
  const parts = [new TextEncoder().encode(`${'MATLAB 5.0 MAT-file'.padEnd(124)}\0\x01IM`), ...variables.flat()];
  const file = new Uint8Array(byteLength(parts));
  let at = 0;
  for (const part of parts) {
    file.set(part, at);
    at += part.length;
  }
  return file;
}
