#!/usr/bin/env bash
# Installs the tools that make archives, documents, keystores and images for the tests, and a registry. All are Debian's.
set -euo pipefail

missing=()
need() { command -v "$1" >/dev/null || missing+=("${@:2}"); }
need zip zip
need bzip2 bzip2
need xz xz-utils
need zstd zstd
need sqlite3 sqlite3
need python3 python3
need javac default-jdk-headless
need soffice libreoffice-writer-nogui libreoffice-calc-nogui libreoffice-impress-nogui fonts-dejavu-core
need skopeo skopeo
need docker-registry docker-registry
need htpasswd apache2-utils

if ((${#missing[@]} > 0)); then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
fi
