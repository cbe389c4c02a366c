import { assertClose } from '../inputs.ts';
import { defineJob, type Job } from '../job.ts';

/** The ratio is the kernel's share of the peak. */
function kernelJob(name: string, work: string, description: string, bits: 32 | 64): Job {
  return defineJob<number, number>({
    name,
    sizes: ['reference'],
    prepare({ session }) {
      const flopsOf = (load: string): number => session.request<number>('kernel/load', { work: load }).value;
      const flops = (flopsOf(work) * 32) / bits;
      return {
        description,
        ours: { api: () => flopsOf(work) },
        peers: [{ name: 'the 128-bit peak', run: () => flopsOf('peak') }],
        agree: (ours, theirs) => {
          assertClose([ours], [theirs], 1e-6);
        },
        remark: (seconds) => `${(flops / seconds / 1e9).toFixed(0)} GFLOP/s in float${String(bits)}`,
      };
    },
  });
}

const PRODUCTS = 'products of 64 × 512 by 512 × 512';

export default [
  kernelJob('float-kernel', 'product', `the networks' ${PRODUCTS}`, 32),
  kernelJob('product-kernel', 'tiled32', PRODUCTS, 32),
  kernelJob('double-kernel', 'tiled64', PRODUCTS, 64),
  kernelJob('biquad-kernel', 'biquads', 'four second-order sections', 64),
  kernelJob('fft-kernel', 'fft', 'transforms of 1,024 points', 32),
];
