#!/bin/sh
# Usage: bench/hardware.sh [PART...] [--of SUBJECT...]
#        bench/hardware.sh one SUBJECT OPERATION VARIANT FIGURE
#        bench/hardware.sh tables
# Measures those designs of docs/lab/hardware.md whose rows are missing or stale, one on each core, and rewrites the page
# after each. So it may be stopped at any time. bench/hardware_study.py has the parts. `one` measures a single design and
# installs nothing, and `tables` measures nothing.
set -eu
. "$(dirname "$0")/../scripts/environment.sh"

status=0
case ${1:-} in
one)
    shift
    [ "${4:-}" != area ] || PATH=$PWD/build/conda-yosys/bin:$PATH
    lab_python -m bench.hardware_rows "$@" || status=$?
    ;;
tables) scripts/lab-packages.sh lab ;;
*)
    scripts/hardware-tools.sh
    scripts/conda-yosys.sh
    designs=$(lab_python -m bench.hardware_study "$@")
    # A design that fails does not keep the others from being measured.
    printf '%s\n' "$designs" | xargs -r -L 1 -P "$cores" bench/hardware.sh one || status=$?
    ;;
esac
lab_python -m bench.tables hardware --write bench/hardware.json
exit "$status"
