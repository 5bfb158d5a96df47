import { afterAll, vi } from 'vitest';

// Files share a worker. Each still gets modules of its own, so that seeded values do not depend on which file ran first.
afterAll(() => {
  vi.resetModules();
  vi.unstubAllEnvs();
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
  vi.useRealTimers();
});
