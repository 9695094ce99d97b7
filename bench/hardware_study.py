"""The designs of docs/lab/hardware.md, the most useful first. Prints one a line, as bench.hardware_rows takes them."""

import argparse
import shlex
from collections.abc import Sequence
from itertools import product

from jali_lab.targets.hardware.stamps import PLAIN_VARIANTS

# One set of each scheme of Basu et al. that Jali has.
_SETS = ("ML-KEM-512", "ML-DSA-44", "FrodoKEM-640-SHAKE", "Saber", "NTRU-HRSS-701", "SLH-DSA-SHAKE-128f")
_LEVELS = ("ML-KEM-768", "ML-KEM-1024", "ML-DSA-65", "ML-DSA-87", "LightSaber", "FireSaber", "FrodoKEM-976-SHAKE")
_CORES = ("ML-KEM-512", "ML-KEM-768", "ML-DSA-44")
# The operations, in words that fit a KEM and a signature alike.
_BOTH = ("send", "receive")


def _parts(folders: Sequence[str]) -> dict[str, tuple[Sequence[str], ...]]:
    """Each is the product of its subjects, operations, variants and figures."""
    study = folders or _SETS
    return {
        "cores": (() if folders else _CORES, ["core"], ["tuned"], ["area"]),
        "alone": (() if folders else _CORES, ["keygen", *_BOTH], ["tuned"], ["cycles"]),
        "schemes": (study, _BOTH, ["tuned"], ["area"]),
        "routed": (() if folders else _CORES[:1], ["core"], ["tuned"], ["clock"]),
        "variants": (study, _BOTH, PLAIN_VARIANTS, ["area"]),
        "keccak": (folders or _SETS[:2], _BOTH, ["tuned+keccak-compact", "tuned+keccak-2"], ["area"]),
        "levels": (() if folders else _LEVELS, _BOTH, ["tuned"], ["area"]),
        "cells": (study, ["receive"], ["tuned"], ["cells"]),
    }


def main() -> None:
    parser = argparse.ArgumentParser("bench/hardware.sh", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(_parts(()))}; all by default")
    parser.add_argument("--of", nargs="+", default=[], metavar="SUBJECT", help="in place of Jali's usual sets")
    arguments = parser.parse_args()
    parts = _parts(arguments.of)
    if unknown := set(arguments.parts) - parts.keys():
        parser.error(f"there is no part '{min(unknown)}'; there are: {', '.join(parts)}")
    for name in arguments.parts or parts:
        for design in product(*parts[name]):
            print(shlex.join(design))


if __name__ == "__main__":
    main()
