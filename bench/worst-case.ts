/**
 * Runs each rule over repetitive input made from its own anchors and examples, at two sizes, and fails if its CPU time
 * grows worse than linearly: `npx tsx bench/worst-case.ts [RULE...]`.
 */
import { Engine } from '../src/scanners/engine/engine.js';
import { BUILTIN_RULES } from '../src/scanners/rules/index.js';
import { MAX_REACH, type Rule } from '../src/scanners/rules/rule.js';
import { expand } from '../test/support/templates.js';

/** Within its reach a bounded rule may look quadratic, so both sizes are beyond it. */
const SMALL = 2 * MAX_REACH;
const SCALE = 4;
/** Halfway between linear and quadratic growth, on a logarithmic scale. */
const MAX_GROWTH = SCALE ** 1.5;
/** A shorter time is mostly noise, and no threat. */
const MIN_MS = 20;
const RETRIES = 3;
const SLOWEST_SHOWN = 10;
const MAX_ANCHORS = 4;
const ROW_LENGTH = 900;
const JOINTS = ['', ' ', '\n', ',', '="', ': ', '('];
const RUNS = ['a', 'A1', ' ', '"', '\\', '-'];

interface Input {
  /** Stands once, and then `unit` fills the rest. */
  readonly head: string;
  readonly unit: string;
}

function inputsFor({ anchors, examples }: Rule): Input[] {
  const step = Math.ceil(anchors.length / MAX_ANCHORS);
  const spread = anchors.filter((_, index) => index % step === 0);
  const samples = examples.slice(0, 2).map((example) => expand(example));
  // An example that is cut short gets far into the pattern before it fails.
  const cuts = samples.flatMap((text) => [0.3, 0.6, 0.9].map((share) => text.slice(0, Math.ceil(text.length * share))));
  const repeated = [...spread.flatMap((anchor) => JOINTS.map((joint) => anchor + joint)), ...cuts];
  const rows = spread.map((anchor) => `${`${anchor},`.repeat(ROW_LENGTH / (anchor.length + 1))}\n`);
  return [
    ...[...repeated, ...rows, ...samples.map((text) => `${text}\n`)].map((unit) => ({ head: '', unit })),
    ...[spread[0], cuts[1]].flatMap((head = '') => RUNS.map((unit) => ({ head, unit }))),
  ];
}

function time(engine: Engine, { head, unit }: Input, size: number): number {
  const bytes = Buffer.concat([Buffer.from(head), Buffer.alloc(size, unit)]);
  const text = bytes.toString('latin1');
  const before = process.cpuUsage();
  engine.match(bytes, '', text);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

function measure(engine: Engine, input: Input): { ms: number; growth: number } {
  let [small, ms] = [Infinity, Infinity];
  for (let attempt = 0; attempt < RETRIES; attempt++) {
    ms = Math.min(ms, time(engine, input, SMALL * SCALE));
    if (ms < MIN_MS) return { ms, growth: 0 };
    small = Math.min(small, time(engine, input, SMALL));
    if (attempt > 0 && ms / small <= MAX_GROWTH) break;
  }
  return { ms, growth: ms / small };
}

function worstCase(rule: Rule): ReturnType<typeof measure> & { id: string; input: string } {
  const engine = new Engine([rule]);
  const results = inputsFor(rule).map((input) => ({ id: rule.id, input, ...measure(engine, input) }));
  const superlinear = results.find(({ growth }) => growth > MAX_GROWTH);
  return superlinear ?? results.reduce((worst, result) => (result.ms > worst.ms ? result : worst));
}

function describe({ id, input: { head, unit }, ms, growth }: ReturnType<typeof worstCase>): string {
  const [start, rest] = [head, unit].map((text) => JSON.stringify(text.slice(0, 24)));
  const speed = `${((SMALL * SCALE) / ms / 1000).toFixed(1)} MB/s`.padStart(11);
  const grows = growth > 0 ? `x${growth.toFixed(1)}` : '';
  return `  ${id.padEnd(32)}${speed} ${grows.padStart(6)}  ${head && `${start} then `}${rest} repeated`;
}

const wanted = process.argv.slice(2);
const unknown = wanted.find((id) => !BUILTIN_RULES.some((rule) => rule.id === id));
if (unknown) throw new Error(`no rule has the id ${unknown}; docs/rules.md lists them`);
const rules = BUILTIN_RULES.filter(({ id }) => wanted.length === 0 || wanted.includes(id));

// A rule that is known to be quadratic shows that this machine's timing can tell the difference.
const control = new Engine([{ ...(rules[0] as Rule), anchors: ['abc'], pattern: /abc[^!]*!/ }]);
if (measure(control, { head: '', unit: 'abc'.padEnd(256) }).growth <= MAX_GROWTH)
  throw new Error('the quadratic control rule was not caught, so the timing here is too noisy');

const results = rules.map(worstCase).sort((a, b) => b.ms - a.ms);
const failures = results.filter(({ growth }) => growth > MAX_GROWTH);
console.log(
  `${rules.length} rules at ${SMALL / 1024} and ${(SMALL * SCALE) / 1024} KiB. Linear growth is x${SCALE}. Slowest:`,
);
console.log(results.slice(0, SLOWEST_SHOWN).map(describe).join('\n'));
console.log(`Worse than linear (over x${MAX_GROWTH}): ${failures.length}`);
for (const failure of failures) console.log(describe(failure));
process.exitCode = failures.length > 0 ? 1 : 0;
