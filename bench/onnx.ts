import { onnx } from '../node_modules/onnxruntime-web/lib/onnxjs/ort-schema/protobuf/onnx.js';
import type { NetworkDesign, NetworkWeights } from '../wasm/api/network.ts';

export interface ResNetDesign extends NetworkDesign {
  network: { type: 'resnet'; widths: number[]; average: number };
}

const { FLOAT } = onnx.TensorProto.DataType;
const { INT, INTS } = onnx.AttributeProto.AttributeType;

function attributeOf([name, value]: [string, number | number[]]): onnx.IAttributeProto {
  return Array.isArray(value) ? { name, type: INTS, ints: value } : { name, type: INT, i: value };
}

function valueOf(name: string, shape: number[]): onnx.IValueInfoProto {
  return { name, type: { tensorType: { elemType: FLOAT, shape: { dim: shape.map((dimValue) => ({ dimValue })) } } } };
}

/** The operators that PyTorch exports for a residual network, on one window. */
function modelOf({ network, channels, samples, outputs }: ResNetDesign, weights: NetworkWeights): Uint8Array {
  const nodes: onnx.INodeProto[] = [];
  const add = (opType: string, input: string[], attributes: Record<string, number | number[]> = {}): string => {
    const name = `value${String(nodes.length)}`;
    nodes.push({ opType, input, output: [name], attribute: Object.entries(attributes).map(attributeOf) });
    return name;
  };
  const normalisedConvolution = (input: string, path: string, index: number, padding: number): string => {
    const convolved = add('Conv', [input, `${path}.${String(index)}.weight`], { pads: [padding, padding] });
    const names = ['weight', 'bias', 'running_mean', 'running_var'].map(
      (name) => `${path}.${String(index + 1)}.${name}`,
    );
    return add('BatchNormalization', [convolved, ...names]);
  };

  let [value, module] = ['window', 0];
  if (network.average > 1) {
    value = add('AveragePool', [value], { kernel_shape: [network.average], strides: [network.average] });
    module++;
  }
  for (const end = module + network.widths.length; module < end; module++) {
    const [path, shortcut] = [`${String(module)}.path`, `${String(module)}.shortcut`];
    const residual = normalisedConvolution(add('Relu', [normalisedConvolution(value, path, 0, 1)]), path, 3, 1);
    const skipped = `${shortcut}.0.weight` in weights ? normalisedConvolution(value, shortcut, 0, 0) : value;
    value = add('Relu', [add('Add', [residual, skipped])]);
  }
  const linear = String(module + 2);
  const logits = add('Gemm', [add('Flatten', [value]), `${linear}.weight`, `${linear}.bias`], { transB: 1 });

  const initializer = Object.entries(weights).map(([name, { data, shape }]) => ({
    name,
    dims: shape,
    dataType: FLOAT,
    rawData: new Uint8Array(data.buffer, data.byteOffset, data.byteLength),
  }));
  const graph = {
    name: 'resnet',
    node: nodes,
    initializer,
    input: [valueOf('window', [1, channels, samples])],
    output: [valueOf(logits, [1, outputs])],
  };
  return onnx.ModelProto.encode({ irVersion: 8, opsetImport: [{ version: 17 }], graph }).finish();
}

export interface OnnxPeer {
  run: () => Promise<Float32Array>;
  close: () => Promise<void>;
}

/** ONNX Runtime Web on one window, with SIMD, threads and all its graph optimisations. */
export async function onnxPeer(
  design: ResNetDesign,
  weights: NetworkWeights,
  window: Float32Array,
  threads: number,
): Promise<OnnxPeer> {
  const { env, InferenceSession, Tensor } = await import('onnxruntime-web');
  env.wasm.numThreads = threads;
  const session = await InferenceSession.create(modelOf(design, weights), { graphOptimizationLevel: 'all' });
  const feeds = { window: new Tensor(window, [1, design.channels, design.samples]) };
  return {
    run: async () => Object.values(await session.run(feeds))[0]?.data as Float32Array,
    close: () => session.release(),
  };
}
