"""The targets rtl, fpga and asic, and the export of Verilog, as a user meets them."""

import json
import os
import subprocess
from dataclasses import replace

import pytest
from hardware_support import API, DECAPS, tiny
from hls_support import SIZE, design, native, source
from jali_lab.errors import LabError
from jali_lab.results import read
from jali_lab.targets.hardware import asic, fpga, judging, routing, simulation, stamps, tools, verilog
from lab_support import LAB, lab, said

CONDA_YOSYS = LAB.parent / "build/conda-yosys/bin"  # from scripts/conda-yosys.sh


def test_ml_kem_matches_the_host_in_decapsulation_which_also_encrypts():
    run = lab("check", "ML-KEM-512", "--target", "rtl", "--operation", "decaps", "--json", "-")
    passed = said(run.outcomes["ML-KEM-512"], "passed")
    assert run.status == 0
    assert "decaps: no warning" in passed
    assert "are rejected as on the host" in passed
    assert "runs that differ in secrets" in passed


@pytest.mark.parametrize(
    ("fault", "status", "cause"),
    [
        ("ss[3] += 8 - sizeof(long);", 1, "ss differs from the host's from byte 3"),
        ("ss[0] += (byte)(0.001 * sk[0]);", 2, "floating point"),
    ],
)
def test_a_design_with_a_planted_fault_gets_no_figure(tmp_path, fault, status, cause):
    run = lab("bench", tiny(tmp_path / "tiny", fault), "--target", "fpga", *DECAPS, "--json", "-")
    (outcome,) = run.data["outcomes"]
    assert cause in said(outcome) + (outcome.get("error") or "")
    assert (run.status, run.data["rows"]) == (status, [])


def test_a_design_whose_cycles_depend_on_a_secret_is_measured_with_a_warning_and_not_exported(tmp_path):
    fault = "for (int i = 0; i < sk[0] + sk[1]; ++i) ss[i % 16] ^= ct[i % 16], ss[i * 17 % 16] ^= ct[i % 16];"
    folder = tiny(tmp_path / "tiny", fault)
    run = lab("bench", folder, "--target", "rtl", *DECAPS, "--json", "-")
    assert (run.status, run.data["rows"][0]["warnings"]) == (1, ["finding: decaps: its cycles depend on a secret"])
    refused = lab("export", folder, "--target", "rtl", *DECAPS, "-o", tmp_path / "out")
    assert (refused.status, "depend on a secret" in refused.err) == (2, True)


# It takes the first 16 bytes below 128 out of 80.
REJECTING = """byte pool[80];
    randombytes(pool, 80);
    for (int i = 0, taken = 0; i < 80 && taken < 16; ++i) if (pool[i] < 128) ss[taken++] = pool[i];"""
LEAKING = "for (int i = 0; i < ss[0] + ss[1] + ss[2]; ++i) ct[i % 16] = 0;"


@pytest.mark.parametrize(("more", "status"), [("", 0), (LEAKING, 1)], ids=["discarded", "kept"])
def test_cycles_may_vary_with_randomness_only_if_it_is_discarded(tmp_path, more, status):
    code = tiny(tmp_path / "tiny") / "kem.c"
    code.write_text(code.read_text().replace("randombytes(ss, 16);", REJECTING + more))
    run = lab("bench", code.parent, "--target", "rtl", "--operation", "encaps", "--variant", "baseline", "--json", "-")
    (outcome,) = run.data["outcomes"]
    assert (run.status, "the same bytes are discarded" in said(outcome)) == (status, bool(status))
    assert status or run.data["rows"][0]["minimum"] < run.data["rows"][0]["maximum"]


def test_figures_name_their_methods_and_reach_the_report(tmp_path):
    folder, results = tiny(tmp_path / "tiny"), tmp_path / "results.json"
    chosen = ("--operation", "decaps", "--variant", "baseline,pipelined")
    arguments = ("bench", folder, "--target", "fpga", *chosen, "--json", results)
    assert lab(*arguments).status == 0
    baseline, pipelined = json.loads(results.read_text())["rows"]
    assert pipelined["cycles"] < baseline["cycles"]
    assert baseline["lut_cycles"] == baseline["lut"] * baseline["cycles"] > 0
    assert (baseline["bram"], baseline.get("mhz")) == (0, None)
    assert "Yosys" in " ".join(baseline["methods"])
    assert not any(map(stamps.is_stale, read(results).rows))
    assert "0 design(s) to synthesise" in lab(*arguments).err
    lab("report", results, "-o", tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text()
    assert all(words in page for words in ("Area against latency", "Critical loops", "2 loads of", "kem.c:22"))


def test_an_export_shows_a_name_as_text_and_spares_a_file_of_the_users(tmp_path):
    subject, out = tiny(tmp_path / "<img src=x> [a](b)"), tmp_path / "out"
    (subject / "api.h").write_text(API.partition("\n")[2])
    assert lab("export", subject, "--target", "rtl", *DECAPS, "-o", out).status == 0
    assert "&lt;img src=x&gt; \\[a\\](b)" in (out / "README.md").read_text().splitlines()[0]
    (vectors,) = out.glob("*.hex")
    vectors.write_text("mine")
    refused = lab("export", subject, "--target", "rtl", *DECAPS, "-o", out)
    assert (refused.status, "Synthesising" in refused.err, vectors.read_text()) == (2, False, "mine")


def test_an_export_passes_its_own_bench_which_notices_a_wrong_byte(tmp_path):
    out = tmp_path / "out"
    assert lab("export", tiny(tmp_path / "tiny"), "--target", "rtl", *DECAPS, "-o", out).status == 0
    commands = (out / "README.md").read_text().split("```sh\n")[1].split("```")[0]
    assert (
        "PASSED" in subprocess.run(["sh", "-ec", commands], cwd=out, check=True, capture_output=True, text=True).stdout
    )
    (script,) = out.glob("*.hex")
    script.write_text(script.read_text()[:-2] + f"{int(script.read_text()[-2], 16) ^ 1:x}\n")
    assert subprocess.run(next(out.glob("obj_dir/V*_bench")), cwd=out, check=False, capture_output=True).returncode != 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--target", "rtl", "--variant", "tunde"), "tuned"),
        (("--target", "rtl", "--operation", "sign"), "it has no sign"),
        (("--target", "rtl", "--route"), "--route goes with --target fpga"),
        (("--target", "rtl", "--variant", "baseline+keccak-2"), "would change nothing"),
        (("--operation", "encaps"), "goes with --target rtl"),
    ],
)
def test_a_wrong_call_is_named(arguments, cause):
    run = lab("bench", "ML-KEM-512", *arguments)
    assert (run.status, cause in run.out + run.err) == (2, True)


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    """A Montgomery multiplication of 32 pairs."""
    body = "const int16_t* a = (const int16_t*)in;\nfor (int i = 0; i < 32; ++i) { int32_t p = a[i] * a[32 + i];\n"
    body += "((int16_t*)out)[i] = (p - (int16_t)(p * 62209) * 3329) >> 16; }\nreturn 0;"
    folder, text = tmp_path_factory.mktemp("kernel"), source(body)
    return design(text, folder, "pipelined"), list(native(text, folder, [bytes(range(SIZE))]))


@pytest.mark.parametrize("is_from_conda", [False, True])
def test_a_kernel_has_an_area_in_an_fpga_and_in_cells_with_either_yosys(kernel, monkeypatch, is_from_conda):
    if is_from_conda:
        if not CONDA_YOSYS.is_dir():
            pytest.skip("conda-forge's Yosys is not installed")
        usual = tools.YOSYS.version
        monkeypatch.setenv("PATH", f"{CONDA_YOSYS}:{os.environ['PATH']}")
        assert tools.YOSYS.version != usual
    made, _ = kernel
    area, cells = fpga.area(made.files, made.top), asic.figures(made.files, made.top, asic.library(None))
    assert area.dsp == made.multipliers > 0
    assert 20 < area.lut < 1000
    assert cells.memory_bits == 2 * 8 * SIZE
    assert cells.gate_equivalents > 1000
    assert 1 < cells.period_ns < 20
    assert cells.power_mw > 0


def test_a_memory_deeper_than_a_block_ram_has_an_area():
    text = """
        module top(input clk, write, data, input [15:0] address, output reg q);
            reg bits[0:65535];
            always @(posedge clk) if (write) bits[address] <= data; else q <= bits[~address];
        endmodule"""
    assert fpga.area({"top.v": text}, "top").bram == 2


def test_a_dsp_whose_only_output_is_a_cascade_is_counted():
    text = """
        module top(input clk, input signed [31:0] a, b, output reg [31:0] high);
            reg signed [31:0] x, y;
            reg signed [63:0] product;
            always @(posedge clk) begin {x, y} <= {a ^ b, a + b}; product <= x * y; high <= product[63:32] + a; end
        endmodule"""
    assert fpga.area({"top.v": text}, "top").dsp == 4


def test_a_register_is_buffered_for_its_loads_in_modules_that_an_fpga_keeps_apart():
    text = """
        (* keep_hierarchy *) module part(input pick, a, b, output y); assign y = pick ? a : b; endmodule
        module top(input clk, start, input [299:0] a, b, output reg [299:0] q);
            reg pick;
            wire [299:0] y;
            part parts[299:0](pick, a, b, y);
            always @(posedge clk) {pick, q} <= {start, y};
        endmodule"""
    assert asic.figures({"top.v": text}, "top", asic.library(None)).period_ns < 2


def test_a_kernel_reaches_its_clock_after_routing(kernel):
    made, _ = kernel
    assert routing.mhz(made.files, made.top, 50) >= 50


def test_the_check_notices_a_hang_and_a_warning(kernel):
    made, cases = kernel
    (hung,) = judging.findings("op", simulation.simulate(made, cases, limit=10), [])
    assert "it hangs" in hung.message
    top = f"{made.top}.v"
    assert simulation.lint(
        replace(made, files=made.files | {top: made.files[top].replace("endmodule", "wire idle;\nendmodule")})
    )


def test_a_netlist_that_abc_gives_up_on_is_mapped_again_without_choices(tmp_path, monkeypatch):
    run = tools.Tool.run

    def give_up_on_choices(tool, arguments, folder=None):
        if "scratchpad" not in arguments[-1]:
            raise LabError("Yosys failed:\nERROR: Can't open input file `output.aig' for reading")
        return run(tool, arguments, folder)

    monkeypatch.setattr(tools.Tool, "run", give_up_on_choices)
    (tmp_path / "top.v").write_text("module top(input [3:0] a, b, output [3:0] y); assign y = a + (b & ~a); endmodule")
    verilog.yosys(tmp_path, "tee -o log synth_xilinx -abc9 -top top")
    log = (tmp_path / "log").read_text()
    assert "&if" in log
    assert "&dch" not in log
