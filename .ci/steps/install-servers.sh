#!/usr/bin/env bash
# Puts pinned builds of Gitea and Valkey from conda-forge in .tools/bin. The tests start them on loopback.
set -euo pipefail

install() {
  local program=$1 version=$2
  local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/secretscan-ci/$program-$version
  if ! "$prefix/bin/$program" --version >/dev/null 2>&1; then
    command -v micromamba >/dev/null || { echo "$program is installed with micromamba, which is not on PATH" >&2; exit 1; }
    rm -rf "$prefix"
    micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$program=$version"
  fi
  ln -sf "$prefix/bin/$program" ".tools/bin/$program"
  [[ $(".tools/bin/$program" --version) == *"$version"* ]]
}

mkdir -p .tools/bin
install gitea 1.25.5
install valkey-server 9.1.0
