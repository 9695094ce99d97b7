"""A design's area, clock period and power in a library of standard cells, before layout and without its RAM."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from jali_lab import cache, files
from jali_lab.errors import LabError
from jali_lab.targets.hardware import verilog
from jali_lab.targets.hardware.tools import OPENSTA, YOSYS

_USUAL_LIBRARY = Path("/usr/share/qflow/tech/osu018/osu018_stdcells.lib")
_ACTIVITY = 0.1
_RAM = "t:$mem_v2"
_INVERTS = r'\bfunction\s*:\s*"[( ]*(![( ]*\w+|\w+[) ]*\')[) ]*"'  # Liberty writes it as !A or A'
_MAPPING = "strash; dch; map -a; topo; buffer -p -N 10; upsize; dnsize"
_STEPS = (
    # ABC buffers a signal only for the loads that it sees, so no module stays apart.
    verilog.FLATTEN,
    # Constants become logic. The RAMs' ports become the design's, so the logic round them is timed and counted.
    f"memory_map {_RAM} r:WR_PORTS=0 %i",
    f"json -o memories.json {_RAM}",
    f"expose -evert {_RAM}",
    "opt -fast -full; techmap; opt -fast",
    "dfflibmap -liberty cells.lib",
    "abc -liberty cells.lib -constr driver.abc -script mapping.abc",
    "setundef -zero; splitnets -ports; opt_clean -purge; rename -enumerate -pattern n%",
    "tee -o cells.json stat -json",
    "write_verilog -noattr -noexpr -nohex -nodec netlist.out",
)
_TIMING = """
read_liberty cells.lib
read_verilog netlist.out
link_design {top}
create_clock -name clk -period 1000 clk
set_input_delay 0 -clock clk [delete_from_list [all_inputs] [get_ports clk]]
set_output_delay 0 -clock clk [all_outputs]
# The clock also leaves through the ports of the RAMs, and that is no path of data.
set_false_path -fall_from [get_clocks clk]
set period [expr 1000 - [worst_slack -max]]
create_clock -name clk -period $period clk
puts "period [sta::time_ui_sta $period]"
set_power_activity -global -activity {activity}
report_power -digits 6
"""


@dataclass(frozen=True)
class Library:
    name: str
    digest: str
    nand_area: float  # of the smallest NAND of two inputs, which is one gate equivalent
    inverter: str  # the smallest
    text: str = field(repr=False)


@dataclass(frozen=True)
class Figures:
    area_um2: float
    gate_equivalents: int
    period_ns: float
    power_mw: float
    memory_bits: int


def _areas(liberty: str, having: str = "") -> dict[str, float]:
    """By name, of the cells whose text has that pattern. Yosys 0.23 leaves their sum out of its JSON."""
    groups = re.split(r"\bcell\s*\(", re.sub(r"/\*.*?\*/", "", liberty, flags=re.S))[1:]
    found = (re.match(r'[\s"]*([^\s")]+).*?\barea\s*:\s*"?([\d.eE+-]+).*', group, re.S) for group in groups)
    return {cell[1]: float(cell[2]) for cell in found if cell and re.search(having, cell[0])}


def library(path: Path | None) -> Library:
    if path is None and not _USUAL_LIBRARY.exists():
        raise LabError("the asic target needs --liberty FILE, or Debian's: apt-get install qflow-tech-osu018")
    path = path or _USUAL_LIBRARY
    text = files.read_text(path)
    if not (areas := [area for name, area in _areas(text).items() if re.search(r"(nand2|nd2)(?!b|\d)", name, re.I)]):
        raise LabError(f"{path} is not a Liberty file with a cell named like NAND2 and its area")
    if not (inverters := _areas(text, _INVERTS)):
        raise LabError(f"{path} has no inverter")
    return Library(path.name, cache.key(text), min(areas), min(inverters, key=inverters.__getitem__), text)


def method(cells: Library) -> str:
    return (
        f"area: {YOSYS.version} and ABC on {cells.name}, where a gate equivalent is {cells.nand_area:g} um2; RAM is "
        f"counted apart, in bits. Period and power: {OPENSTA.version} before layout, without wires, clock tree or "
        f"RAM; power at that period, assuming {_ACTIVITY:g} transitions a cycle on every net"
    )


def _memory_bits(netlist: Path) -> int:
    """Yosys writes a parameter in binary digits."""
    modules = json.loads(netlist.read_bytes())["modules"].values()
    shapes = (cell["parameters"] for module in modules for cell in module["cells"].values())
    return sum(int(shape["SIZE"], 2) * int(shape["WIDTH"], 2) for shape in shapes)


def _timing_figure(pattern: str, text: str) -> float:
    """Debian's OpenSTA writes no JSON."""
    if not (found := re.search(pattern, text, re.M)):
        raise LabError("\n".join(["OpenSTA gave no figure:", *text.splitlines()[:4]]))
    return float(found[1])


def _measure(folder: Path, top: str, cells: Library) -> Figures:
    (folder / "cells.lib").write_text(cells.text, encoding="utf-8")
    (folder / "mapping.abc").write_text(_MAPPING.replace("; ", "\n") + "\n", encoding="ascii")
    # Without a driver, ABC takes a flip-flop's output to be infinitely strong, and gives it no buffers.
    (folder / "driver.abc").write_text(f"set_driving_cell {cells.inverter}\nset_load 0\n", encoding="utf-8")
    (folder / "timing.tcl").write_text(_TIMING.format(top=top, activity=_ACTIVITY), encoding="ascii")
    verilog.yosys(folder, f"synth -flatten -noalumacc -top {top} -run :fine", *_STEPS)
    counts, areas = verilog.cell_counts(folder / "cells.json", top), _areas(cells.text)
    if unmapped := sorted(counts.keys() - areas.keys()):
        raise LabError(f"{cells.name} has no cell for {', '.join(unmapped)}")
    area = sum(count * areas[name] for name, count in counts.items())
    timing = OPENSTA.run(["-no_splash", "-no_init", "-exit", "timing.tcl"], folder)
    return Figures(
        area_um2=round(area),
        gate_equivalents=round(area / cells.nand_area),
        period_ns=round(1e9 * _timing_figure(r"^period (\S+)", timing), 2),
        power_mw=round(1e3 * _timing_figure(r"^Total(?: +\S+){3} +(\S+)", timing), 2),
        memory_bits=_memory_bits(folder / "memories.json"),
    )


def figures(sources: Mapping[str, str], top: str, cells: Library) -> Figures:
    def make(draft: Path) -> None:
        with verilog.written(sources) as folder:
            draft.write_text(json.dumps(vars(_measure(folder, top, cells))), encoding="ascii")

    name = cache.key(verilog.digest(sources), top, cells, method(cells), _STEPS, _MAPPING, _TIMING) + ".json"
    return Figures(**json.loads(cache.entry(name, make).read_bytes()))
