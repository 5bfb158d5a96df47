import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const PROGRAM_TESTS = 'test/programs/**/*.test.ts';
const MAX_WORKERS = 16;

export default defineConfig({
  test: {
    globalSetup: ['test/support/bundle-first.ts'],
    // Many tests wait, on a child process or on a timer, and another can use the core meanwhile.
    maxWorkers: Math.min(2 * availableParallelism(), MAX_WORKERS),
    // A worker keeps its libraries and its warm processes from one file to the next.
    isolate: false,
    setupFiles: ['test/support/fresh-modules.ts'],
    // Only to end a test that hangs, so it leaves room for a slow, shared machine.
    testTimeout: 600_000,
    hookTimeout: 600_000,
    projects: [
      // Needs only Node and git.
      {
        extends: true,
        test: { name: 'plain', globalSetup: [], include: ['test/**/*.test.ts'], exclude: [PROGRAM_TESTS] },
      },
      // Drives other people's programs, which `.ci/run` installs.
      { extends: true, test: { name: 'programs', globalSetup: [], include: [PROGRAM_TESTS] } },
    ],
  },
});
