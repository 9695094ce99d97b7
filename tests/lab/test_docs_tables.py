"""bench/tables, which writes the benchmarks' results into the docs."""

import re
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest
from jali_lab import results
from jali_lab.rows import Environment, Outcome, Results, Row
from lab_support import ENVIRONMENT, LAB

CLONE = LAB.parent
MACHINE = Environment(cpu="A CPU", load=0.1, backend="avx2,avx512", counter="cycles")


def rows(subject, operation, field, **figures):
    """One for each role, which is also its variant."""
    roles = {name.replace("_", "-"): figure for name, figure in figures.items()}
    common = {"subject": subject, "operation": operation, "target": "host", "resident_bytes": 1 << 20}
    return [Row(variant=role, role=role, **common, **{field: figure}) for role, figure in roles.items()]


@pytest.fixture
def write(tmp_path):
    shutil.copytree(CLONE / "docs", tmp_path / "docs")
    shutil.copy(CLONE / "README.md", tmp_path)

    def write(benchmark, found):
        """The status, and what it changed in the docs."""
        (tmp_path / "r.json").write_text(results.dumps(found))
        command = [sys.executable, "-m", "bench.tables", benchmark, tmp_path / "r.json", "--write", "--root", tmp_path]
        done = subprocess.run([*command, "--commit", "abc"], cwd=CLONE, env=ENVIRONMENT, check=False)
        pages = {path.read_text(): (CLONE / path.relative_to(tmp_path)).read_text() for path in tmp_path.rglob("*.md")}
        for new, old in pages.items():
            outside = [re.sub(r"<!-- bench:.*?<!-- /bench -->", "", text, flags=re.S) for text in (new, old)]
            assert outside[0] == outside[1]
        return done.returncode, "\n".join(new for new, old in pages.items() if new != old)

    return write


def test_the_headline_is_against_the_fastest_peer_with_equal_instructions(write, tmp_path):
    race = rows("ML-KEM-512", "keygen", "cycles", jali=1000, jali_avx2=2000, peer=9000, outside=8000, peer_avx512=4500)
    race += rows("ML-DSA-44", "sign", "cycles", jali=1000, jali_avx2=2000, peer=2000)
    race += rows("Saber", "keygen", "cycles", jali=1000, jali_avx2=1000, peer=100_000)
    status, text = write("peers", Results(environment=MACHINE, rows=tuple(race)))
    assert status == 0
    assert "With AVX2 on both sides, ML-KEM and ML-DSA run 2.00 times as fast" in text
    assert "With AVX-512 allowed on both sides, the ratio is 3.00" in text
    assert "| ML-KEM-512 | 2.0 | 4.00 | 8.0 | outside | 4.50 |" in text
    assert ">100.00<" in (tmp_path / "docs/library/performance.svg").read_text()


def test_avx512_has_no_headline_without_a_peer_that_uses_it(write):
    race = rows("ML-KEM-512", "keygen", "cycles", jali=1000, jali_avx2=2000, peer=9000)
    status, text = write("peers", Results(environment=MACHINE, rows=tuple(race)))
    assert (status, "4.50 times as fast" in text, "AVX-512 allowed on both sides" in text) == (0, True, False)


def test_the_cortex_m4_stands_beside_the_like_implementation_of_pqm4(write):
    common = {"subject": "ML-DSA-44", "operation": "verify", "target": "m4", "mean": 1_421_623, "hashing": 0.5}
    row = Row(**common, variant="fast", stack_bytes=1, code_bytes=2)
    status, text = write("m4", Results(rows=(row, replace(row, variant="compact"))))
    assert status == 0
    assert "| ML-DSA-44 | fast, verify | 1,422 | 1.00 | 1 | 8,912 | 2 | 50% |" in text
    assert "| ML-DSA-44 | compact, verify | 1,422 | 0.44 | 1 | 2,712 | 2 | 50% |" in text


@pytest.mark.parametrize(
    ("benchmark", "measured", "line"),
    [
        ("aarch64", rows("A", "sign", "instructions", portable=90, neon=30), "| A | sign | 90 | 30 | 3.00 |"),
        ("python", rows("A", "sign", "microseconds", peer=9, jali=3, jali_prepared=2), "| 9.0 | 3.0 | 3.00 | 4.50 |"),
        ("age", rows("A", "encrypt", "microseconds", peer=2e6, jali=1e6), "| 2.00 s, 1.0 MiB | 2.00 |"),
        ("provider", rows("A", "sign", "microseconds", peer=9, provider=3, jali=2), "| 2.0 | 3.00 | 1.50 |"),
    ],
)
def test_each_other_benchmark_has_its_place_in_the_docs(write, benchmark, measured, line):
    status, text = write(benchmark, Results(rows=tuple(measured)))
    assert (status, line in text) == (0, True)


def test_results_with_a_finding_change_nothing(write):
    faulty = Outcome(subject="A", target="host", status="findings")
    measured = rows("A", "sign", "instructions", portable=90, neon=30)
    assert write("aarch64", Results(rows=tuple(measured), outcomes=(faulty,))) == (2, "")
