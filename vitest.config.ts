import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/**/*.test.ts'],
    // The engine uses every core itself.
    fileParallelism: false,
    // Generous, since these only catch a hang: speed is for the benchmarks.
    testTimeout: 600_000,
    hookTimeout: 600_000,
    server: { deps: { external: [/dist\/engine\//] } },
  },
});
