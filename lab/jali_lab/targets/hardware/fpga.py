"""A design's area in a Xilinx 7-series FPGA, as Yosys maps it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from jali_lab import cache
from jali_lab.errors import LabError
from jali_lab.targets.hardware import verilog
from jali_lab.targets.hardware.tools import YOSYS

_SYNTHESIS = "synth_xilinx -family xc7 -flatten -noiopad -noclkbuf -abc9"
_WITHOUT_CASCADES = "-lib +/xilinx/brams_xc4v.txt -D HAS_SIZE_36 -D HAS_CONFLICT_BUG -D HAS_MIXWIDTH_SDP"
# The LUTs that a cell takes up, from Xilinx's UG474. Memories and shift registers that are built of them count too.
_LUTS = {
    **dict.fromkeys(("INV", "LUT1", "LUT2", "LUT3", "LUT4", "LUT5", "LUT6", "SRL16E", "SRLC32E"), 1),
    **{"RAM32X1S": 1, "RAM64X1S": 1, "RAM128X1S": 2, "RAM256X1S": 4},
    **{"RAM32X1D": 2, "RAM64X1D": 2, "RAM128X1D": 4, "RAM32M": 4, "RAM64M": 4},
}
_FLIP_FLOPS = ("FDRE", "FDSE", "FDCE", "FDPE")
_BLOCKS = {"RAMB18E1": 0.5, "RAMB36E1": 1.0}
_DSP = "DSP48E1"
_BESIDE_LUTS = ("CARRY4", "MUXF7", "MUXF8")


@dataclass(frozen=True)
class Area:
    lut: int
    ff: int
    dsp: int
    bram: float


def method() -> str:
    return f"area: {YOSYS.version}, {_SYNTHESIS}, before placement; LUTs used as memory or shift register are included"


def count(cells: Mapping[str, int]) -> Area:
    if unknown := cells.keys() - {*_LUTS, *_FLIP_FLOPS, *_BLOCKS, _DSP, *_BESIDE_LUTS}:
        raise LabError(f"Yosys left cells whose area is not known: {', '.join(sorted(unknown))}")
    return Area(
        lut=sum(size * cells.get(name, 0) for name, size in _LUTS.items()),
        ff=sum(cells.get(name, 0) for name in _FLIP_FLOPS),
        dsp=cells.get(_DSP, 0),
        bram=sum(size * cells.get(name, 0) for name, size in _BLOCKS.items()),
    )


def _guards() -> tuple[str, ...]:
    """Yosys 0.23 loses the wire of some cascades of DSPs in ABC9, and so the DSP that drives it. 0.69 does not."""
    version = [int(number) for number in re.findall(r"\d+", YOSYS.version)]
    return (f"setattr -set keep 1 t:{_DSP}",) if version < [0, 69] else ()


def _steps(top: str) -> tuple[str, ...]:
    """The whole synthesis, with a step before each of two places where Yosys 0.23 would crash."""
    synthesis = f"{_SYNTHESIS} -top {top} -run"
    return (
        f"{synthesis} :map_memory",
        # A memory this deep would get block RAMs in cascades, with ports left open. So it is mapped without them.
        f"memory_libmap {_WITHOUT_CASCADES} r:SIZE>32768",
        f"{synthesis} map_memory:map_luts",
        f"hierarchy -top {top}",  # widens the ports of block RAMs that were connected with too few bits
        *_guards(),
        f"{synthesis} map_luts:",
        verilog.FLATTEN,
    )


def area(files: Mapping[str, str], top: str) -> Area:
    def make(draft: Path) -> None:
        with verilog.written(files) as folder:
            verilog.yosys(folder, *_steps(top), "tee -o cells.json stat -json")
            (folder / "cells.json").rename(draft)

    report = cache.entry(cache.key(verilog.digest(files), top, YOSYS.version, _SYNTHESIS, *_guards()) + ".json", make)
    return count(verilog.cell_counts(report, top))
