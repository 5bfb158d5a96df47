#!/usr/bin/env bash
# Runs this build under another release of the same Node, and the tests on the oldest supported Node and the newest LTS.
set -euo pipefail

# Prints the folder of a Node whose version begins with $1.
provide() {
  local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/secretscan-ci/node-$1
  [[ -x $prefix/bin/node ]] || micromamba create -q -y -p "$prefix" -c conda-forge "nodejs=$1" >&2
  [[ $("$prefix/bin/node" --version) == "v$1."* ]] && echo "$prefix/bin"
}

# What one release of Node built must run under the others of its major version.
builder=$(provide 20.19)/node
runner=$(provide 20.20)/node
"$builder" scripts/bundle.js
token=$(npx tsx -e 'import { seeded } from "./test/support/random.ts"; console.log(seeded("node").githubToken())')
for node in "$builder" "$runner"; do
  [[ $("$node" bin/secretscan.js redact <<<"$token") == '[REDACTED'* ]]
done

for major in 20 26; do
  [[ $(node --version) != "v$major."* ]] || continue
  folder=$(provide "$major")
  PATH=$folder:$PATH npm test
done
