#!/bin/sh
# Installs what the tests of the hardware targets need beside the lab's own tools.
set -eu
cd "$(dirname "$0")/.."

scripts/hardware-tools.sh
scripts/need.sh iverilog clang-tidy-22
scripts/venv.sh cocotb==2.1.0 cocotbext-axi==0.1.28 fusesoc==2.4.7 systemrdl-compiler==1.33.0
scripts/conda-yosys.sh
