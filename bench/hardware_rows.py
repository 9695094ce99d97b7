"""Measures one design, unless bench/hardware.json has its row for the present source, and records it there.

Its cycles are recorded before its area is begun. Several of these may run at once.
"""

import argparse
import signal
import statistics
import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from jali_lab import files, results
from jali_lab.commands.options import chosen
from jali_lab.errors import LabError
from jali_lab.export.axi import standards
from jali_lab.export.axi.shell import Core
from jali_lab.rows import Results, Row, Share
from jali_lab.subjects import own
from jali_lab.subjects.selection import Request
from jali_lab.subjects.subject import Subject
from jali_lab.targets import Hardware, Options
from jali_lab.targets.hardware import asic, fpga, plans, points, routing, stamps, tally, variants
from jali_lab.targets.hardware.tools import VERILATOR
from jali_lab.targets.hardware.variants import Variant

_OPERATIONS = {"keygen": ("keygen",), "send": ("encaps", "sign"), "receive": ("decaps", "verify"), "core": ()}
_TARGETS = {"cycles": "rtl", "area": "fpga", "clock": "fpga", "cells": "asic"}  # by figure
_SIGNATURES = 100
# Cycles, after which only the cases that the check needs still run. Signing's vary, so it gets more for its mean.
_BUDGET, _SIGNING_BUDGET = 1_000_000, 20_000_000


def _figure(row: Row) -> str:
    return "cells" if row.area_um2 else "clock" if row.mhz else "area" if row.lut else "cycles"


def _origin(subject: Subject) -> tuple[str, ...]:
    """A line for a row's methods, since its stamp does not cover other people's code."""
    return () if subject.is_own else (f"folder: {subject.digest[:16]}",)


def _plan(subject: Subject, operations: tuple[str, ...]) -> plans.Plan:
    plan = plans.make(subject, Options(hardware=Hardware(operations=operations)))
    if plan.on_host.findings or not plan.tasks:
        raise LabError("it fails its checks on the host: see 'jali-lab check'")
    return plan


def _overhead(core: Core, task: plans.Task) -> int:
    """The cycles of a call that move a byte, or clear the core."""
    (command,) = (each for each in core.protocol.commands if each.name == task.operation)
    message = next(case for case in task.cases if case.is_timed).inputs.get("msg", b"")
    moved = (1 + len(message) if step.verb == "MESSAGE" else step.size for step in command.steps)
    return sum(moved) + core.design.clear_cycles + 1


def _of_core(subject: Subject, variant: Variant, figure: str) -> Iterator[list[Row]]:
    if not standards.has_core(subject) or variant.name != variants.TUNED or figure == "cells":
        raise LabError("a core is of ML-KEM or ML-DSA, is tuned, and has cycles, an area and a clock")
    plan = _plan(subject, ())
    made = standards.build(plan, variant, (), _SIGNATURES)
    family, category = own.family_and_category(subject)
    common = Row(
        subject=subject.name,
        operation="keygen",
        target="rtl",
        variant=stamps.CORE_VARIANT,
        origin="simulated",
        family=family,
        category=category,
        methods=(f"cycles: {VERILATOR.version}, the driver's whole call",),
    )

    def row(shared: Row, task: plans.Task) -> Row:
        samples = made.cycles[task.operation]
        cycles = round(statistics.mean(samples))
        engine = Share("engine", cycles - _overhead(made.core, task))
        return replace(shared, operation=task.operation, cycles=cycles, samples=len(samples), profile=(engine,))

    def rows(shared: Row) -> list[Row]:
        return [row(replace(shared, methods=(*shared.methods, stamps.method(shared))), task) for task in plan.tasks]

    yield rows(common)
    design, mapped = made.core.design, replace(common, target="fpga")
    if figure == "area":
        area = vars(fpga.area(design.files, design.top))
        yield rows(replace(mapped, **area, methods=(*common.methods, fpga.method())))
    if figure == "clock":
        mhz = routing.mhz(design.files, design.top, design.clock_mhz)
        yield rows(replace(mapped, mhz=mhz, methods=(*common.methods, routing.method())))


def _of_operation(subject: Subject, operations: tuple[str, ...], variant: Variant, figure: str) -> Iterator[list[Row]]:
    plan = _plan(subject, operations)
    (task,) = plan.tasks
    budget = _SIGNING_BUDGET if task.operation == "sign" else _BUDGET
    for each in dict.fromkeys(("cycles", figure)):
        library = asic.library(None) if each == "cells" else None
        point = points.Point(task, variant, points.Goal(budget, each == "area", each == "clock", library))
        methods, result = (*points.methods(point.goal), *_origin(subject)), points.evaluate(point)
        if result.error or not result.cycles:
            raise LabError(result.error or result.findings[0].message)
        row = tally.row(_TARGETS[each], plan, point, result, methods)
        yield [replace(row, category=subject.category, profile=row.profile[:1], loops=())]


def _record(path: Path, new: Sequence[Row]) -> None:
    def design(row: Row) -> tuple[object, ...]:
        return row.subject, row.family, row.variant, row.operation

    with files.locked(path):
        earlier = results.read(path).rows if path.stat().st_size else ()
        # Every row has the cycles, so one that has nothing else gives way to any other.
        gone = {(design(row), figure) for row in new for figure in ("cycles", _figure(row))}
        kept = [row for row in earlier if (design(row), _figure(row)) not in gone]
        rows = sorted([*kept, *new], key=lambda row: (row.subject, row.variant, _figure(row)))
        files.write_text(path, results.dumps(Results(rows=tuple(rows))))


def _measure(path: Path, word: str, operation: str, variant: Variant, figure: str) -> str:
    started = time.time()
    if variant.name.partition("+")[0] not in variants.VARIANTS:
        raise LabError("only the built-in variants are published: measure a file of directives with 'jali-lab bench'")
    subject, *others = chosen(Request([word]), None, None, "rtl")
    if others:
        raise LabError("that is more than one subject")
    operations, name = _OPERATIONS[operation], stamps.CORE_VARIANT if operation == "core" else variant.name
    known = {
        _figure(row)
        for row in (results.read(path).rows if path.exists() else ())
        if (row.subject, row.variant) == (subject.name, name) and row.operation in (operations or [row.operation])
        if set(_origin(subject)) <= set(row.methods) and not stamps.is_stale(row)
    }
    known |= {"cycles"} if known else set()
    if figure in known:
        return "up to date"
    steps = _of_operation(subject, operations, variant, figure) if operations else _of_core(subject, variant, figure)
    for rows in steps:
        if any(each.stat().st_mtime > started for each in stamps.covered(rows[0])):
            raise LabError("its source changed while it was measured")
        if _figure(rows[0]) not in known:
            _record(path, rows)
    return "recorded"


def main() -> None:
    parser = argparse.ArgumentParser("bench/hardware.sh one", description=__doc__)
    parser.add_argument("subject", help="one of Jali's sets, or a folder")
    parser.add_argument("operation", choices=_OPERATIONS, help="send is encaps or sign; receive is decaps or verify")
    parser.add_argument("variant")
    parser.add_argument("figure", choices=_TARGETS)
    parser.add_argument("--rows", type=Path, default=Path(__file__).with_name("hardware.json"), metavar="FILE")
    it = parser.parse_args()
    title = f"{it.subject} {it.operation} {it.variant} {it.figure}"
    # As an exception, so that the tools are stopped too.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        print(f"{title}: {_measure(it.rows, it.subject, it.operation, variants.named(it.variant), it.figure)}")
    except LabError as error:
        parser.exit(2, f"{title}: {error}\n")


if __name__ == "__main__":
    main()
