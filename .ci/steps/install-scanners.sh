#!/usr/bin/env bash
# Puts pinned releases of the outside scanners in .tools/bin, built from their makers' Go modules and PyPI package.
# The builds stay in the user's cache folder, one per version, so a fresh clone only links to them.
set -euo pipefail

GITLEAKS=v8.30.1
BETTERLEAKS=v1.10.1
TRUFFLEHOG=v3.97.0
DETECT_SECRETS=1.5.0

cache=${XDG_CACHE_HOME:-$HOME/.cache}/secretscan-ci
bin=$PWD/.tools/bin

# Each builder gets the version and the folder to fill. A plain Go build knows no version, so it is stamped in.
build_gitleaks() {
  local module=github.com/zricethezav/gitleaks/v8
  GOBIN=$2/bin go install -ldflags "-X $module/version.Version=${1#v}" "$module@$1"
}

build_betterleaks() {
  local module=github.com/betterleaks/betterleaks
  GOBIN=$2/bin go install -ldflags "-X $module/version.Version=${1#v}" "$module@$1"
}

# `go install` refuses a module that has `replace` lines, so this one is built where it was downloaded.
build_trufflehog() {
  local module=github.com/trufflesecurity/trufflehog/v3
  go -C "$2" mod download "$module@$1"
  CGO_ENABLED=0 go -C "$(go env GOMODCACHE)/$module@$1" build \
    -ldflags "-s -w -X $module/pkg/version.BuildVersion=${1#v}" -o "$2/bin/trufflehog" .
}

build_detect-secrets() {
  python3 -m venv "$2"
  "$2/bin/python" -m pip install --quiet --disable-pip-version-check "detect-secrets==$1"
}

provide() {
  local name=$1 version=$2 prefix=$cache/$1-$2
  # Asking for the version also rebuilds an interrupted build, and an environment whose Python has gone.
  if [[ $("$prefix/bin/$name" --version 2>&1) != *"${version#v}" ]]; then
    echo "building $name $version"
    rm -rf "$prefix"
    mkdir -p "$prefix"
    "build_$name" "$version" "$prefix"
  fi
  ln -sf "$prefix/bin/$name" "$bin/$name"
  [[ $("$bin/$name" --version 2>&1) == *"${version#v}" ]] || { echo "$name is not $version" >&2; exit 1; }
}

mkdir -p "$bin"
provide gitleaks "$GITLEAKS"
provide betterleaks "$BETTERLEAKS"
provide detect-secrets "$DETECT_SECRETS"
provide trufflehog "$TRUFFLEHOG"
