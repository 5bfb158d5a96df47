// Runs the bundled command line again and again in one process, for `warm-runs.ts`.
const { Readable } = require('node:stream');
const { main } = require('../../dist/cli.cjs');

process.on('message', async ({ args, cwd, env, input, end }) => {
  // From here only the run keeps the event loop alive, so it is over exactly when a process of its own would exit.
  process.channel.unref();
  process.chdir(cwd);
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  const stdin = Readable.from([Buffer.from(input)], { objectMode: false });
  Object.defineProperty(process, 'stdin', { value: stdin, configurable: true });
  const code = await main(args);
  process.once('beforeExit', () => {
    process.channel.ref();
    process.removeAllListeners('uncaughtException');
    process.stdout.removeAllListeners('error');
    process.chdir(__dirname);
    for (const stream of [process.stdout, process.stderr]) stream.write(`${end}${code}\n`);
  });
});
