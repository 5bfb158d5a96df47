/** Each becomes `dist/NAME.js`. All output lies flat in dist/, so any chunk finds a worker at `./NAME.js`. */
export const entryPoints = {
  'audit-worker': 'src/multi-repo/job/worker.ts',
  guard: 'src/guard/index.ts',
  'guard-worker': 'src/guard/evaluator/worker.ts',
  langchain: 'src/guard/langchain.ts',
  index: 'src/index.ts',
  'receive-worker': 'src/commands/pre-receive/worker.ts',
};

/** Packages that are not bundled, and are loaded from the user's installation when they are needed. */
export const external = ['langchain', '@langchain/core', 'bullmq', 'ioredis'];
