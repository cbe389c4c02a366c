import { initialWeights, networkSize, openNetworkStream, openPredictor, openTrainer } from '../../wasm/api/network.ts';
import { assertClose } from '../inputs.ts';
import { defineJob, type Job, type Size } from '../job.ts';
import { onnxPeer, type ResNetDesign } from '../onnx.ts';

const CHANNELS = 32;
const OUTPUTS = 6;

function resNet(widths: number[], samples: number, average = 1): ResNetDesign {
  return { network: { type: 'resnet', widths, average }, channels: CHANNELS, samples, outputs: OUTPUTS };
}

const SMALL = { reference: resNet([16, 32, 16], 256), small: resNet([16, 16], 50), large: resNet([40, 72, 40], 700) };
const BALANCED = {
  reference: resNet([256, 512, 256], 2048, 2),
  small: resNet([96, 200, 96], 1000, 2),
  large: resNet([256, 512, 256], 2048),
};

function described({ network, samples }: ResNetDesign): string {
  return `widths ${network.widths.join(', ')}; ${String(samples / network.average)} steps`;
}

/** Simulated samples, since a network's speed doesn't depend on its input. */
function noise(count: number): Float32Array {
  let state = 1;
  return Float32Array.from({ length: count }, () => (state = (state * 48271) % 2147483647) / 2 ** 30 - 1);
}

const gigaflops = (flops: number, seconds: number): string => (flops / seconds / 1e9).toFixed(0);

function stepJob(name: string, designs: Record<Size, ResNetDesign>, goal: number): Job {
  return defineJob<number, number>({
    name,
    prepare({ size, session }) {
      const design = designs[size];
      const training = { batch: 16, learningRate: 3e-5, l2: 5e-6, warmUp: 512 };
      const weights = initialWeights(session, design);
      const windows = noise(training.batch * CHANNELS * design.samples);
      const targets = noise(training.batch * OUTPUTS).map((draw) => Number(draw > 0.6));
      const trainer = openTrainer(session, design, weights, training);
      const flops = 3 * training.batch * networkSize(session, design).flops;
      return {
        description: `${described(design)}; batch 16`,
        ours: { api: () => trainer.step(windows, targets) },
        input: { design, training, weights, windows, targets },
        peers: [{ name: 'PyTorch', goal, run: 'networks.torch_step' }],
        agree(first, theirs) {
          assertClose([first], [theirs], 1e-4);
          const latest = trainer.step(windows, targets);
          if (!(latest < first)) throw new Error(`The loss went from ${String(first)} to ${String(latest)}.`);
        },
        remark: (seconds) => `the loss falls; as fast as plain convolution at ${gigaflops(flops, seconds)} GFLOP/s`,
      };
    },
  });
}

function inferenceJob(designs: Record<Size, ResNetDesign>): Job {
  return defineJob<Float32Array, Float32Array>({
    name: 'resnet-infer',
    async prepare({ size, session, threads }) {
      const design = designs[size];
      const weights = initialWeights(session, design);
      const window = noise(CHANNELS * design.samples);
      const predictor = openPredictor(session, design, weights);
      const { run, close } = await onnxPeer(design, weights, window, threads);
      return {
        description: `${described(design)}; one window`,
        ours: { api: () => predictor.logits(window).data },
        peers: [{ name: 'ONNX Runtime Web', goal: 2, run }],
        agree: (ours, theirs) => {
          assertClose(ours, theirs, 1e-4);
        },
        close,
      };
    },
  });
}

const streamJob = defineJob<Float32Array, Float32Array>({
  name: 'resnet-stream',
  async prepare({ size, session, threads }) {
    const design = BALANCED[size];
    const weights = initialWeights(session, design);
    // The signal is this window over and over. The first timed sample completes it, after some windows to warm up.
    const window = noise(CHANNELS * design.samples);
    const stream = openNetworkStream(session, design, weights);
    let pushed = 0;
    const pushSample = (): Float32Array => {
      const sample = pushed++ % design.samples;
      const data = Float32Array.from(
        { length: CHANNELS },
        (_, channel) => window[channel * design.samples + sample] ?? NaN,
      );
      return stream.push({ data, shape: [CHANNELS, 1] }).data;
    };
    const warmUpWindows = 8;
    for (pushed = design.samples - warmUpWindows; pushed < 2 * design.samples - 1;) pushSample();
    const { run, close } = await onnxPeer(design, weights, window, threads);
    return {
      description: `${described(design)}; one new sample`,
      ours: { api: pushSample },
      peers: [{ name: 'ONNX Runtime Web', goal: 50, run }],
      agree: (ours, theirs) => {
        assertClose(ours, theirs, 1e-4);
      },
      remark: (seconds) => `keeps up with ${(1 / seconds).toFixed(0)} Hz`,
      close,
    };
  },
});

export default [
  stepJob('resnet-small-step', SMALL, 2),
  stepJob('resnet-balanced-step', BALANCED, 0.8),
  inferenceJob(SMALL),
  inferenceJob(BALANCED),
  streamJob,
];
