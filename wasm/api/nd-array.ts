import type { RawArray } from './engine-module.d.ts';

export type TypedArray = Uint8Array | Int32Array | BigInt64Array | Float32Array | Float64Array;

/** Values in row-major order. */
export interface NdArray<Data extends TypedArray = TypedArray> {
  data: Data;
  shape: number[];
}

/** In the order of the core's ElementType. */
const ARRAY_TYPES = [Uint8Array, Int32Array, BigInt64Array, Float32Array, Float64Array] as const;

export function toRaw(name: string, array: NdArray | TypedArray): RawArray {
  const { data, shape } = ArrayBuffer.isView(array) ? { data: array, shape: [array.length] } : array;
  const type = ARRAY_TYPES.findIndex((Type) => data instanceof Type);
  if (type < 0) throw new TypeError(`"${name}" must be one of ${ARRAY_TYPES.map((Type) => Type.name).join(', ')}.`);
  return { name, type, shape, bytes: new Uint8Array(data.buffer as ArrayBuffer, data.byteOffset, data.byteLength) };
}

export function fromRaw({ type, shape, bytes }: RawArray): NdArray {
  const Type = ARRAY_TYPES[type] ?? Uint8Array;
  return { data: new Type(bytes.buffer), shape };
}
