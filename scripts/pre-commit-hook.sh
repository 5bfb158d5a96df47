#!/usr/bin/env sh
# The entry of .pre-commit-hooks.yaml. It builds the framework's clone on first use, then runs secretscan from it.
# `language: node` would download a Node of its own wherever the framework does not accept the one on PATH.
set -e
top=${0%/*}/..

if [ ! -s "$top/dist/cli.cjs" ]; then
  echo 'secretscan: building, for this first run only' >&2
  (cd "$top" && npm ci --silent --include=dev --ignore-scripts && npm run --silent bundle) </dev/null >&2
fi

# The framework puts no `--` before the files' names, so a file called `--help` would pass for a flag.
for dashed in ./-*; do
  [ -e "$dashed" ] || continue
  for argument; do
    shift
    case $argument in -*) [ ! -e "./$argument" ] || argument=./$argument ;; esac
    set -- "$@" "$argument"
  done
  break
done
exec node "$top/bin/secretscan.js" "$@"
