"""The study measures only what is missing, and its tables compare like with like, without stale rows."""

import shutil
import subprocess
import sys
from dataclasses import replace

from hardware_support import tiny
from jali_lab import results
from jali_lab.rows import Results, Row, Share
from jali_lab.targets.hardware import stamps
from lab_support import ENVIRONMENT, LAB

CLONE = LAB.parent


def bench(module, *arguments):
    command = [sys.executable, "-m", f"bench.{module}", *arguments]
    return subprocess.check_output(command, cwd=CLONE, env=ENVIRONMENT, text=True)


def row(variant, cycles, subject="Saber", family="Saber", **more):
    area = {"lut": 1000, "ff": 3, "dsp": 4, "bram": 0.5, "lut_cycles": 1000 * cycles}
    fields = {"operation": "encaps", "target": "fpga", **area, **more}
    made = Row(subject=subject, family=family, variant=variant, cycles=cycles, **fields)
    return replace(made, methods=("area: Yosys 0.23, synth_xilinx", stamps.method(made)))


def written(rows, root):
    """The page and its data file."""
    (root / "docs/lab").mkdir(parents=True)
    page = shutil.copy(CLONE / "docs/lab/hardware.md", root / "docs/lab/hardware.md")
    bench("tables", "hardware", rows, "--write", "--root", root)
    return page.read_text(), page.with_suffix(".csv").read_text()


def test_the_page_shows_the_published_rows_of_the_present_source(tmp_path):
    shown = tuple((CLONE / f"docs/lab/hardware.{ending}").read_text() for ending in ("md", "csv"))
    assert written(CLONE / "bench/hardware.json", tmp_path) == shown, "run `make hardware-tables`"


def test_a_ratio_is_of_one_variant_or_of_the_best_on_each_side(tmp_path):
    tuned = row("tuned", 20_000, profile=(Share("multiply", 5000),))
    leaking = row("tuned", 100_000, "ntruhrss701/clean", None, warnings=("finding: it leaks",))
    unmapped = row("tuned", 30_000, operation="decaps", **dict.fromkeys(("lut", "ff", "dsp", "bram", "lut_cycles")))
    stale = replace(row("unrolled", 777), methods=("source: 0ld",))
    rows = (row("baseline", 1_000_000), row("pipelined", 10_000), tuned, leaking, unmapped, stale)
    (tmp_path / "r.json").write_text(results.dumps(Results(rows=rows)))
    page, data = written(tmp_path / "r.json", tmp_path)
    # Their Saber has 1.07e11 as it stands, and at best 8.6e10, pipelined. Their best NTRU-HRSS is unrolled.
    assert "| Saber | encaps | 110 | 8600 | 8.6e10 | 8600 |" in page
    assert "| ntruhrss701/clean | encaps |  |  | 1.5e9 | 15 |" in page
    assert "| Saber | encaps | 1,000,000 / 1,000 | 10,000 / 1,000 |" in page
    assert "| Saber | 20,000 / 30,000 | 1,000 / - | 3 / - | 4 / - | 0.5 / - | 2.0e7 / - | `multiply` 25% / - |" in page
    assert "| 100,000† / - |" in page
    assert "cycles of Kyber, NewHope, FrodoKEM, NTRU-HRSS, LEDAcrypt, Classic-McEliece," in page
    assert f",234171,367099,0.23,{stamps.recorded(rows[1])}\n" in data
    assert ",unrolled," not in data


def test_a_core_is_set_beside_the_designs_of_its_single_operations(tmp_path):
    core = row("core", 900, "ML-KEM-512", "ML-KEM", profile=(Share("engine", 650),))
    rows = (core, replace(core, operation="decaps"), row("tuned", 600, "ML-KEM-512", "ML-KEM"))
    (tmp_path / "r.json").write_text(results.dumps(Results(rows=rows)))
    assert "| ML-KEM-512 | 900 / 900 | 650 / 650 | 600 / - | 1,000 |" in written(tmp_path / "r.json", tmp_path)[0]


def test_a_stamp_covers_what_can_change_its_row_and_nothing_else():
    def covers(made, *names):
        assert all((CLONE / name).is_file() for name in names)
        return [any(path.samefile(CLONE / name) for path in stamps.covered(made)) for name in names]

    own, flow = row("tuned", 1, "ML-KEM-512", "ML-KEM"), "lab/jali_lab/targets/hardware"
    cores = ("src/symmetric/keccak.hardware.toml", "lab/jali_hls/cores/jali_ntt.v", f"{flow}/directives/tuned.toml")
    assert all(covers(own, *cores, "src/kem/mlkem/kpke.hpp", "lab/jali_hls/scheduling.py", f"{flow}/fpga.py"))
    assert not any(covers(own, "src/sign/mldsa/sign.hpp", "src/kem/mlkem/kernels_avx2.cpp", f"{flow}/routing.py"))
    assert not any(covers(replace(own, variant="baseline"), *cores))
    shell = ("lab/jali_lab/export/templates/axi/top.v.in", "lab/jali_lab/export/templates/axi/core.md.in")
    assert (covers(replace(own, variant="core"), *shell), covers(own, *shell)) == ([True, False], [False, False])
    assert all(covers(replace(own, family=None, supplied=("SHA-3",)), "src/symmetric/keccak_rounds.hpp"))


def test_a_design_is_measured_again_only_if_its_row_is_stale(tmp_path):
    folder, path = tiny(tmp_path / "tiny"), tmp_path / "rows.json"

    def is_measured():
        return "recorded" in bench("hardware_rows", folder, "receive", "baseline", "cycles", "--rows", path)

    assert [is_measured(), is_measured()] == [True, False]
    (made,) = results.read(path).rows
    path.write_text(path.read_text().replace(stamps.recorded(made), "0ld"))
    assert is_measured()
    assert results.read(path).rows == (made,)
    (folder / "other.h").write_text("#define OTHER 1\n")
    assert is_measured()
