#!/usr/bin/env node
// The command line is CommonJS, since starting Node's loader for ES modules would take a hook longer than its scan does.
const { join } = require('node:path');

// Node 22 and later keep compiled code, and check it against the source and against their own version.
require('node:module').enableCompileCache?.(join(__dirname, '../dist/compile-cache'));

async function run() {
  return require('../dist/cli.cjs').main(process.argv.slice(2));
}

run().then(
  (exitCode) => {
    process.exitCode = exitCode;
  },
  (error) => {
    console.error(`secretscan: cannot start (${error.code ?? error.name}); build it again with 'npm ci'`);
    // An agent lets a call through unless its hook exits 2.
    process.exitCode = process.argv.includes('claude-hook') ? 2 : 4;
  },
);
