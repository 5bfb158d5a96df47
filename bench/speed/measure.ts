/** Times whole processes, in an environment that holds nothing but PATH and a scratch home. */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export interface Job {
  readonly command: readonly string[];
  readonly cwd: string;
  /** The exit codes of a finished scan. Any other stops the benchmark, so that a crash is never timed as a win. */
  readonly codes: readonly number[];
  readonly input?: string;
}

export const SCRATCH = mkdtempSync(join(tmpdir(), 'secretscan-bench-'));
process.on('exit', () => rmSync(SCRATCH, { recursive: true, force: true }));

const OUT = join(SCRATCH, 'out');
const BINARY = fileURLToPath(new URL('../../bin/secretscan.js', import.meta.url));
const PRINT_PEAK = 'data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))';

export function ours(cwd: string, args: readonly string[], input?: string): Job {
  const fixed = [
    '--backend',
    'offline',
    '--out',
    OUT,
    ...(args.includes('--scanners') ? [] : ['--scanners', 'builtin']),
  ];
  return { command: [process.execPath, BINARY, ...args, ...fixed], cwd, codes: [0, 3], input };
}

function run({ command: [file = '', ...args], cwd, codes, input }: Job): { ms: number; output: string } {
  const env = { PATH: process.env.PATH, HOME: SCRATCH };
  // No run gains from what an earlier one found.
  rmSync(OUT, { recursive: true, force: true });
  const startedAt = performance.now();
  const { status, stdout, stderr, error } = spawnSync(file, args, { cwd, env, input, maxBuffer: 2 ** 30 });
  const ms = performance.now() - startedAt;
  if (status === null || !codes.includes(status)) throw error ?? new Error(`${file} ${args[0]} exited with ${status}`);
  return { ms, output: `${stdout.subarray(0, 500)}${stdout.subarray(-2000)}${stderr.subarray(-500)}` };
}

/** Median milliseconds of each job. The jobs take turns, after one turn that warms caches, so that drift hits all alike. */
export function medians(jobs: readonly Job[], runs: number): number[] {
  const turns = Array.from({ length: runs + 1 }, () => jobs.map((job) => run(job).ms)).slice(1);
  return jobs.map((_, index) => turns.map((turn) => turn[index] as number).sort((a, b) => a - b)[runs >> 1] as number);
}

/** Peak resident memory of one of our runs, its worker threads included. */
export function peakMegabytes(job: Job): { megabytes: number; ms: number; output: string } {
  const [node = '', ...args] = job.command;
  // A child inherits its parent's peak, and ours is high after generating inputs. A shell's child starts afresh.
  const command = ['sh', '-c', '"$@"; exit $?', 'sh', node, '--import', PRINT_PEAK, ...args];
  const { ms, output } = run({ ...job, command });
  return { megabytes: Math.round((Number(/peak (\d+)\n$/.exec(output)?.[1]) * 1024) / 1e6), ms, output };
}

/** Absent if the program cannot be started. */
export function versionOf(program: string): string | undefined {
  const { stdout, stderr, error } = spawnSync(program, ['--version'], { encoding: 'utf8' });
  return error ? undefined : (/\d+\.\d+\.\d+/.exec(stdout + stderr)?.[0] ?? 'built from source');
}
