#!/bin/sh
# Installs a second Yosys, much newer than Debian's. Without micromamba, its one test is skipped and the study uses Debian's.
set -eu
cd "$(dirname "$0")/.."

if [ ! -d build/conda-yosys ] && command -v micromamba >/dev/null; then
    micromamba create --quiet --yes --prefix "$PWD/build/conda-yosys" --override-channels --channel conda-forge yosys
fi
