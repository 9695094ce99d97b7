"""The rows of bench/hardware.json that are of the present source, for docs/lab/hardware.md and its data file."""

import csv
import functools
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from jali_lab.report.grouping import grouped
from jali_lab.rows import Row
from jali_lab.subjects.subject import folded
from jali_lab.targets.hardware import stamps
from jali_lab.targets.hardware.stamps import CORE_VARIANT, PLAIN_VARIANTS

from bench.tables.layout import Run, in_turn, published, table

_KECCAK = ("tuned+keccak-compact", "tuned", "tuned+keccak-2")
_ORDER = ("keygen", "encaps", "sign", "decaps", "verify")
_AREA = {"LUT": "lut", "FF": "ff", "DSP": "dsp", "BRAM": "bram"}
_COLUMNS = (
    *("subject", "category", "operation", "variant", "cycles", "samples", *_AREA.values(), "lut_cycles", "mhz"),
    *("area_um2", "gate_equivalents", "memory_bits", "period_ns", "power_mw"),
)


@functools.cache
def _study() -> dict[str, Any]:
    return dict(published("basu"))


def _table(head: Sequence[str], lines: Iterable[Sequence[str]]) -> str:
    """A column without any figure is left out."""
    if not (body := list(lines)):
        return "None is measured for the present source."
    filled = [at for at in range(len(head)) if any(line[at] for line in body)]
    return table([head[at] for at in filled], ([line[at] for at in filled] for line in body))


def _power_of_ten(number: float | None) -> str:
    return f"{number:.1e}".replace("e+0", "e").replace("e+", "e") if number else ""


def _number(number: float | None) -> str:
    return "" if number is None else f"{number:,.1f}".removesuffix(".0")


def _field(name: str, row: Row) -> str:
    return _number(getattr(row, name))


def _leaks(row: Row) -> bool:
    return any(warning.startswith("finding") for warning in row.warnings)


def _cycles(row: Row) -> str:
    return _number(row.cycles) + "†" * _leaks(row)


def _critical(row: Row) -> tuple[str, str]:
    """The costliest function, without the prefix that all of its scheme have, and its share of the cycles."""
    if not row.profile:
        return "", ""
    share = row.profile[0].cycles / (row.mean or row.cycles or 1)
    return re.sub(r"^(jali::|PQCLEAN_[^_]+_[^_]+_)", "", row.profile[0].function), f"{share:.0%}"


def _yosys(row: Row) -> str:
    return "".join(re.findall(r"Yosys ([\d.]+\d)", " ".join(row.methods))[:1])


def _scheme(row: Row) -> str | None:
    """Its name in Basu et al."""
    names = set(folded(row.subject).split("/"))
    return next((name for name, it in _study().items() if names & set(map(folded, it["subjects"]))), None)


def _theirs(row: Row) -> Any:
    return _study().get(_scheme(row) or "", {})


def _present(run: Run) -> list[Row]:
    """Jali's own sets come first, and those of a family by their security."""

    def place(row: Row) -> tuple[object, ...]:
        kind = (not row.family, (row.family or row.subject[:4]).casefold(), row.category or 0, row.subject)
        return *kind, _ORDER.index(row.operation), row.variant, row.target

    return sorted((row for row in run.rows if not stamps.is_stale(row)), key=place)


def _designs(rows: Iterable[Row]) -> Iterator[tuple[Row, dict[str, Row]]]:
    """One row of each operation of each subject, and one for each variant, which has the area if any has."""
    for group in grouped(rows, lambda row: (row.subject, row.operation)).values():
        yield group[0], {row.variant: row for row in sorted(group, key=lambda row: bool(row.lut))}


def _cores(rows: Iterable[Row], designs: Iterable[Row]) -> str:
    alone = {(row.subject, row.operation): _cycles(row) for row in designs if row.variant == "tuned"}

    def line(own: list[Row]) -> list[str]:
        calls = [first for first, _ in _designs(own)]
        return [
            own[0].subject,
            in_turn(map(_cycles, calls)),
            in_turn(_number(row.profile[0].cycles) for row in calls),
            in_turn(alone.get((row.subject, row.operation), "-") for row in calls),
            *(max(_field(name, row) for row in own) for name in (*_AREA.values(), "mhz")),
        ]

    head = ("Set", "Whole call", "Computing", "Each alone", *_AREA, "MHz")
    return _table(head, map(line, grouped(rows, lambda row: row.subject).values()))


def _schemes(rows: Iterable[Row]) -> str:
    def line(own: list[Row]) -> list[str]:
        def both(cell: Callable[[Row], str]) -> str:
            pair = ("sign", "verify") if own[0].operation in ("sign", "verify") else ("encaps", "decaps")
            cells = [next((cell(row) for row in own if row.operation == name), "") for name in pair]
            return in_turn(each or "-" for each in cells) if any(cells) else ""

        return [
            own[0].subject,
            _number(own[0].category),
            both(_cycles),
            *(both(functools.partial(_field, name)) for name in _AREA.values()),
            both(lambda row: _power_of_ten(row.lut_cycles)),
            both(lambda row: "`{}` {}".format(*_critical(row)) if row.profile else ""),
        ]

    tuned = (own["tuned"] for first, own in _designs(rows) if "tuned" in own and first.operation != "keygen")
    head = ("Set", "Category", "Cycles", *_AREA, "LUT x cycles", "Critical function")
    return _table(head, map(line, grouped(tuned, lambda row: row.subject).values()))


def _variants(rows: Iterable[Row], variants: Sequence[str]) -> str:
    """Of the operations that were measured in one of them other than `tuned`."""

    def cell(row: Row | None) -> str:
        return in_turn(filter(None, (_cycles(row), _number(row.lut)))) if row else ""

    lines = (
        [first.subject, first.operation, *(cell(own.get(name)) for name in variants)]
        for first, own in _designs(row for row in rows if row.variant in variants)
        if own.keys() != {"tuned"}
    )
    return _table(("Set", "Operation", *(f"`{name}`" for name in variants)), lines)


def _comparison(rows: Iterable[Row]) -> str:
    def ratio(theirs: float | None, ours: Row | None) -> str:
        return f"{float(f'{theirs / ours.lut_cycles:.2g}'):g}" if theirs and ours and ours.lut_cycles else ""

    lines = []
    for first, own in _designs(row for row in rows if row.lut_cycles):
        if theirs := {name: lut * cycles for name, (lut, cycles) in _theirs(first).get(first.operation, {}).items()}:
            alike = [ratio(theirs.get(name), own.get(name)) for name in PLAIN_VARIANTS]
            their_best, best = min(theirs.values()), min(own.values(), key=lambda row: row.lut_cycles or 0)
            lines.append([first.subject, first.operation, *alike, _power_of_ten(their_best), ratio(their_best, best)])
    head = ("Set", "Operation", *(f"`{name}`" for name in PLAIN_VARIANTS), "Their best", "Best with best")
    return _table(head, lines)


def _cells(rows: Iterable[Row]) -> str:
    def line(row: Row) -> list[str]:
        assert row.area_um2 and row.gate_equivalents and row.memory_bits and row.period_ns and row.power_mw
        figures = (row.gate_equivalents / 1e3, row.memory_bits / 1e3, 1e3 / row.period_ns, row.power_mw)
        theirs = _theirs(row).get("kge") if row.operation in ("decaps", "verify") else None
        area = f"{row.area_um2 / 1e6:.2f}"
        return [row.subject, row.operation, area, *(f"{it:.0f}" for it in figures), f"{theirs:,.0f}" if theirs else ""]

    return _table(("Set", "Operation", "mm²", "kGE", "RAM, kbit", "MHz", "mW", "Basu et al., kGE"), map(line, rows))


def _missing(rows: Sequence[Row]) -> str:
    """For which of the schemes of Basu et al. each kind of figure is not complete."""

    def lacking(field: str, variants: Sequence[str], operations: int, schemes: Iterable[str]) -> list[str]:
        wanted = (row for row in rows if getattr(row, field) and row.variant in variants and row.operation != "keygen")
        have = {(_scheme(row), row.operation, row.variant) for row in wanted}
        return [name for name in schemes if sum(name == each[0] for each in have) < operations * len(variants)]

    study = _study()
    kinds = {
        "the tuned cycles": lacking("cycles", ["tuned"], 2, study),
        "the tuned areas": lacking("lut", ["tuned"], 2, study),
        "the other three variants": lacking("lut", PLAIN_VARIANTS, 2, study),
    }
    parts = [f"{kind} of {'every scheme' if it == [*study] else ', '.join(it)}" for kind, it in kinds.items() if it]
    if cells := lacking("area_um2", ["tuned"], 1, (name for name in study if "kge" in study[name])):
        parts.append(f"the standard cells of {', '.join(cells)}")
    return f"Not measured for the present source, or only in part: {'; '.join(parts)}." if parts else ""


def data_file(run: Run) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    more = ("critical_function", "critical_share", "varies_with_secrets", "basu_lut", "basu_cycles")
    writer.writerow([*_COLUMNS, *more, "yosys", "source"])
    for row in _present(run):
        theirs = _theirs(row).get(row.operation, {}).get(row.variant, ("", ""))
        own = (getattr(row, name) for name in _COLUMNS)
        writer.writerow([*own, *_critical(row), "yes" * _leaks(row), *theirs, _yosys(row), stamps.recorded(row)])
    return text.getvalue()


def regions(run: Run) -> dict[str, str]:
    rows = _present(run)
    designs = [row for row in rows if row.variant != CORE_VARIANT]
    return {
        "hardware_missing": _missing(designs),
        "hardware_cores": _cores((row for row in rows if row.variant == CORE_VARIANT), designs),
        "hardware_schemes": _schemes(designs),
        "hardware_variants": _variants(designs, PLAIN_VARIANTS),
        "hardware_keccak": _variants(designs, _KECCAK),
        "hardware_comparison": _comparison(designs),
        "hardware_cells": _cells(row for row in designs if row.area_um2),
    }
