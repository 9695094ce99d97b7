"""The race of jali-bench, for docs/library/performance.md and the README."""

import statistics
from collections.abc import Callable, Iterable, Sequence

from jali_lab import catalog
from jali_lab.rows import Row

from bench.tables.layout import NOT_MEASURED, Run, in_turn, published, table, thousands

# Roles, as in bench/roles.hpp. A build that was loaded from outside counts as a peer.
Side = tuple[str, ...]
PEERS: Side = ("peer", "outside")
AVX512_PEERS: Side = ("peer-avx512",)
ALL_PEERS: Side = (*PEERS, *AVX512_PEERS)  # what Jali's default has to beat
DEFAULT: Side = ("jali",)
AVX2: Side = ("jali-avx2",)

_HEADLINE_FAMILIES = ("ML-KEM", "ML-DSA")
# Those of Table 4 in the paper on the Crypto++ fork, whose FrodoKEM is that of round 3, with SHAKE.
_FORK_SETS = (
    *("Kyber512", "Kyber768", "Kyber1024", "LightSaber", "Saber", "FireSaber"),
    *("eFrodoKEM-640-SHAKE", "eFrodoKEM-976-SHAKE", "eFrodoKEM-1344-SHAKE", "Dilithium2", "Dilithium3", "Dilithium5"),
)

Cell = Callable[[str, str], str | None]  # of a set and an operation


class Race:
    def __init__(self, rows: Iterable[Row]) -> None:
        self._rows: dict[str, dict[str, list[Row]]] = {}
        for row in rows:
            self._rows.setdefault(row.subject, {}).setdefault(row.operation, []).append(row)
        # In the catalog's order.
        self.families = {each.name: each.family for each in catalog.load().sets if each.name in self._rows}

    def operations(self, name: str) -> list[str]:
        return list(self._rows[name])

    def sets(self, side: Side, families: Sequence[str] = ()) -> list[str]:
        """Those that this side has, in these families or in all."""
        names = (name for name, family in self.families.items() if family in families or not families)
        return [name for name in names if any(self.fastest(name, each, side) for each in self.operations(name))]

    def fastest(self, name: str, operation: str, side: Side) -> Row | None:
        rows = (row for row in self._rows[name].get(operation, ()) if row.role in side and row.cycles)
        return min(rows, key=lambda row: row.cycles or 0, default=None)

    def ratio(self, name: str, operation: str, theirs: Side, ours: Side) -> float | None:
        above, below = self.fastest(name, operation, theirs), self.fastest(name, operation, ours)
        return above.cycles / below.cycles if above and below and above.cycles and below.cycles else None

    def ratios(self, theirs: Side, ours: Side, families: Sequence[str] = ()) -> list[float]:
        pairs = ((name, each) for name in self.sets(theirs, families) for each in self.operations(name))
        return [ratio for name, operation in pairs if (ratio := self.ratio(name, operation, theirs, ours))]

    def time_cell(self, side: Side) -> Cell:
        return (
            lambda name, operation: thousands(row.cycles or 0) if (row := self.fastest(name, operation, side)) else None
        )

    def ratio_cell(self, theirs: Side, ours: Side) -> Cell:
        return lambda name, operation: f"{ratio:.2f}" if (ratio := self.ratio(name, operation, theirs, ours)) else None

    def name_cell(self, side: Side) -> Cell:
        return lambda name, operation: _implementation(row) if (row := self.fastest(name, operation, side)) else None

    def joined(self, name: str, cell: Cell) -> str:
        """The operations that have a value. One name for all of them is given once."""
        values = [value for operation in self.operations(name) if (value := cell(name, operation))]
        return in_turn(values[:1] if len(set(values)) == 1 and values[0][0].isalpha() else values) or "-"

    def table(self, names: Iterable[str], columns: dict[str, Cell]) -> str:
        lines = ([name, *(self.joined(name, cell) for cell in columns.values())] for name in names)
        return table(["Set", *columns], lines)


def _implementation(row: Row) -> str:
    """Without the stand-in scheme that jali-bench adds in brackets, and without an outside build's compiler."""
    name = row.variant.partition(" (")[0]
    return name.partition(", ")[0] if row.role == "outside" else name


def _listed(words: Iterable[str]) -> str:
    *others, last = dict.fromkeys(words)
    return f"{', '.join(others)} and {last}" if others else last


def _has_avx512(run: Run) -> bool:
    """Without it, Jali's default is the same code as its AVX2 side."""
    return "avx512" in (run.environment.backend or "")


def _headline(race: Race, run: Run) -> str:
    equal = race.ratios(PEERS, AVX2, _HEADLINE_FAMILIES)
    if not equal:
        return NOT_MEASURED
    names = race.sets(PEERS, _HEADLINE_FAMILIES)
    rivals = _listed(_implementation(row) for row in run.rows if row.role in PEERS and row.subject in names)
    text = (
        f"With AVX2 on both sides, {_listed(race.families[name] for name in names)} run "
        f"{statistics.geometric_mean(equal):.2f} times as fast as the fastest of\n{rivals}: the geometric mean of "
        f"{len(equal)} operations on {run.environment.cpu}."
    )
    if _has_avx512(run) and race.sets(AVX512_PEERS, _HEADLINE_FAMILIES):
        default = race.ratios(ALL_PEERS, DEFAULT, _HEADLINE_FAMILIES)
        text += f"\nWith AVX-512 allowed on both sides, the ratio is {statistics.geometric_mean(default):.2f}."
    return text


def _machine(run: Run) -> str:
    facts = run.environment
    return (
        f"{run.provenance}, {facts.system}, on {facts.date}, at a load average of {facts.load:.2f}\n"
        f"and with {facts.effort} effort. Jali {facts.jali} was built by {', '.join(facts.compilers)}, "
        f"and its default there is `{facts.backend}`.\nTimes are thousands of {facts.counter}."
    )


def _one_shot(race: Race, run: Run) -> str:
    ours = AVX2 if race.sets(AVX2) else DEFAULT
    columns = {"Jali's time": race.time_cell(ours), "Ratio, AVX2 on both sides": race.ratio_cell(PEERS, AVX2)}
    columns |= {"The peer's time": race.time_cell(PEERS), "The peer": race.name_cell(PEERS)}
    if _has_avx512(run):
        columns["Ratio, AVX-512 allowed"] = race.ratio_cell(ALL_PEERS, DEFAULT)
    return race.table(race.sets(ours), columns)


def _prepared(race: Race) -> str:
    theirs, ours = ("prepared-peer",), ("jali-prepared",)
    columns = {"Jali's default, prepared": race.time_cell(ours), "libcrux, prepared": race.time_cell(theirs)}
    text = race.table(race.sets(ours, _HEADLINE_FAMILIES), columns)
    if equal := race.ratios(theirs, ("jali-prepared-avx2",)):
        text += f"\n\nWith AVX2 on both sides, the lowest ratio to libcrux with prepared keys is {min(equal):.2f}."
    return text


def _against_peers(race: Race, theirs: Side, ours: Side, time: str) -> str:
    columns = {"Ratio, AVX2 on both sides": race.ratio_cell(theirs, ours), time: race.time_cell(ours)}
    return race.table(names, columns) if (names := race.sets(ours)) else NOT_MEASURED


def _randomness(race: Race) -> str:
    system = ("jali-system-random",)

    def encapsulation(role: str) -> Cell:
        return lambda name, operation: race.time_cell((role,))(name, operation) if operation == "encaps" else None

    columns = {
        "From memory": encapsulation("jali"),
        "From the system": encapsulation("jali-system-random"),
        "Prepared, from memory": encapsulation("jali-prepared"),
        "Prepared, from the system": encapsulation("jali-prepared-system-random"),
    }
    return race.table(names, columns) if (names := race.sets(system)) else NOT_MEASURED


def _fork(race: Race) -> str:
    reference, portable, add_on = ("reference",), ("jali-portable",), ("jali-add-on",)
    columns = {
        "Reference C": race.time_cell(reference),
        "Jali, portable": race.time_cell(portable),
        "Jali's default, through Crypto++": race.time_cell(add_on),
    }
    text = race.table((name for name in _FORK_SETS if name in race.families), columns)
    if in_c := race.ratios(reference, portable, _HEADLINE_FAMILIES):
        text += (
            f"\n\nOver {_listed(_HEADLINE_FAMILIES)}, the geometric mean of reference C's time over Jali's portable "
            f"code's is {statistics.geometric_mean(in_c):.2f}."
        )
    if wrapped := race.ratios(DEFAULT, add_on):
        text += (
            f"\n\nOver {len(wrapped)} operations, a direct call's time over that of a call through Crypto++ has a "
            f"median of {statistics.median(wrapped):.2f}; the lowest is {min(wrapped):.2f}."
        )
    return text


def _hqc(race: Race) -> str:
    reference = ("reference",)

    def team_ratio(name: str, operation: str) -> str | None:
        row = race.fastest(name, operation, AVX2)
        theirs = published("hqc-team")[name]["cycles"][("keygen", "encaps", "decaps").index(operation)]
        return f"{theirs / row.cycles:.2f}" if row and row.cycles else None

    columns = {
        "PQClean's C over Jali's AVX2 code": race.ratio_cell(reference, AVX2),
        "PQClean's C over Jali's portable code": race.ratio_cell(reference, ("jali-portable",)),
        "The team's AVX2 code over Jali's, across machines": team_ratio,
    }
    return race.table(names, columns) if (names := race.sets(AVX2, ("HQC",))) else NOT_MEASURED


def _versions(run: Run) -> str:
    versions: dict[str, dict[str, None]] = {}
    for row in run.rows:
        if row.role in (*PEERS, "reference"):
            versions.setdefault(_implementation(row), {})[row.version or ""] = None
    return table(["Peer", "Version"], ([name, ", ".join(found)] for name, found in versions.items()))


def regions(run: Run) -> dict[str, str]:
    race = Race(run.rows)
    return {
        "headline": _headline(race, run),
        "machine": _machine(run),
        "one_shot": _one_shot(race, run),
        "hqc": _hqc(race),
        "prepared": _prepared(race),
        "batches": _against_peers(race, PEERS, ("jali-batch-avx2",), "Jali's time for each item"),
        "cold": _against_peers(race, ("cold-peer",), ("jali-cold-avx2",), "Jali's time"),
        "randomness": _randomness(race),
        "fork": _fork(race),
        "peers": _versions(run),
    }
