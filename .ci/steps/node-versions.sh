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
builder=$(provide 26.8)/node
runner=$(provide 26.10)/node
"$builder" scripts/bundle.js
token=$(npx tsx -e 'import { seeded } from "./test/support/random.ts"; console.log(seeded("node").githubToken())')
# The first run leaves its compiled code in the cache, which the second must not be harmed by.
for node in "$builder" "$runner"; do
  [[ $("$node" bin/secretscan.js redact <<<"$token") == '[REDACTED'* ]]
done

for version in 20 26.10; do
  [[ $(node --version) != "v$version."* ]] || continue
  folder=$(provide "$version")
  PATH=$folder:$PATH npm test
done
