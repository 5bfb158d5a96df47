/** Measures a process together with all that it starts. It reads /proc, so it needs Linux. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

export interface Measured {
  readonly seconds: number;
  /** The highest sum of resident memory over the processes. Pages that they share count once for each. */
  readonly peakMegabytes: number;
}

const SAMPLE_MS = 50;

function residentBytes(pid: number | string): number {
  try {
    const own = Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) * 1024;
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];
    return [...children].reduce((sum, child) => sum + residentBytes(child), own);
  } catch {
    // It has ended meanwhile.
    return 0;
  }
}

/** Any exit code but that of BLOCK stops the benchmark, so that a crash is never timed as a win. */
export async function measure([file = '', ...args]: readonly string[], env: NodeJS.ProcessEnv): Promise<Measured> {
  const startedAt = performance.now();
  const child = spawn(file, args, { env, stdio: ['ignore', 'ignore', 'inherit'] });
  let peak = 0;
  const timer = setInterval(() => {
    peak = Math.max(peak, residentBytes(child.pid ?? 0));
  }, SAMPLE_MS);
  const [code] = await once(child, 'exit');
  clearInterval(timer);
  if (code !== 3) throw new Error(`the audit exited with ${code}`);
  return { seconds: (performance.now() - startedAt) / 1000, peakMegabytes: peak / 1e6 };
}

/** The processor time of all children that have ended, and of theirs. */
export function childSeconds(): number {
  const fields = readFileSync('/proc/self/stat', 'utf8').replace(/.*\) /, '').split(' ');
  return (Number(fields[13]) + Number(fields[14])) / 100;
}

export function megabytesIn(folder: string): number {
  return (
    readdirSync(folder, { recursive: true, withFileTypes: true }).reduce(
      (sum, entry) => sum + statSync(join(entry.parentPath, entry.name)).blocks * 512,
      0,
    ) / 1e6
  );
}
