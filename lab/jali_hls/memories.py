"""Gives each array a memory. Arrays share one only where a single access can reach either."""

import re
from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from math import gcd

from jali_hls import facts
from jali_hls.graph import ACCESSES, Array, Node, Program
from jali_hls.llvm.syntax import aligned
from jali_hls.loops import find_loops

USUAL_WORD = 8  # the most bytes in a word, unless a core or a directive wants more
WIDEST = 64


@dataclass(eq=False)
class Memory:
    """It has one port that reads, with a cycle's delay, and one that writes."""

    name: str
    offsets: dict[Array, int] = field(default_factory=dict)
    size: int = 0
    # For each of "load" and "store" that need not be at a multiple of its size: the largest that is not, once known.
    unaligned: dict[str, int] = field(default_factory=dict)
    widest: int = USUAL_WORD  # that its word may become
    is_widened: bool = False  # by a directive
    word_bytes: int = 1
    lane_bytes: int = WIDEST  # what every address and size is a multiple of
    is_read: bool = False
    is_written: bool = False

    @property
    def address_bits(self) -> int:
        return (max(self.size, 2 * self.widest) - 1).bit_length()

    @property
    def is_aligned(self) -> bool:
        """Otherwise each lane is a bank of its own."""
        return not self.unaligned

    @property
    def lanes(self) -> int:
        return self.word_bytes // self.lane_bytes

    @property
    def has_ports(self) -> bool:
        return any(array.port for array in self.offsets)

    def takes(self, size: int) -> bool:
        """Whether one access can have that many bytes."""
        return size.bit_count() == 1 and size <= self.widest

    def address(self, array: Array) -> int:
        """The value of a pointer. The bit above the memory's own tells it from null."""
        return (1 << self.address_bits) + self.offsets[array]


Plan = dict[Array, Memory]


def is_pointer(node: Node) -> bool:
    return bool(node.fact and node.fact.number in (None, facts.NULL))


def alignment(address: Node, promised: int = 1) -> int:
    """The largest power of two, up to a word, that the address is known to be a multiple of."""
    found = min((offsets.alignment(WIDEST) for offsets in address.targets.values()), default=WIDEST)
    return max(found, min(promised, USUAL_WORD))


def _groups(program: Program) -> list[list[Array]]:
    """Lists of arrays that have to share a memory."""
    groups = [[array] for array in program.ports]
    states: list[Array] = []  # of sponges, whose core saves one while it is called for another
    for function in program.functions:
        for node in function.nodes():
            groups += [[*arg.targets] for arg in node.args if arg.op == "address"]
            if node.op in ACCESSES:
                groups += [[*arg.targets] for arg in node.args[: ACCESSES[node.op]]]
                states += node.args[0].targets if node.args[0].op == "alias" and node.name == "state" else ()
            elif node.op in ("eq", "ult", "sub") and all(map(is_pointer, node.args)):
                groups.append([array for arg in node.args for array in arg.targets])
        groups += [[*arg.targets] for way in function.exits() for arg in way.args if arg.op == "address"]
    return [*groups, states]


def _widest(wishes: Iterable[tuple[Node, int]]) -> dict[Array, int]:
    """For each array, the most bytes that one of these accesses wants."""
    found: dict[Array, int] = {}
    for node, size in wishes:
        if size > USUAL_WORD:
            found |= {array: max(size, found.get(array, 0)) for array in node.args[0].targets}
    return found


def _words_of_cores(program: Program) -> dict[Array, int]:
    nodes = (node for function in program.functions if function.core for node in function.nodes())
    return _widest((node, node.size) for node in nodes if node.op in ACCESSES)


def _words_of_directives(program: Program) -> dict[Array, int]:
    loops = (loop for function in program.functions for loop in find_loops(function))
    marked = ((block, loop.header.mark) for loop in loops if loop.header.mark for block in loop.blocks)
    return _widest((node, mark.word_bytes) for block, mark in marked for node in block.nodes if node.op in ACCESSES)


def plan(program: Program) -> Plan:
    sharing: dict[Array, list[Array]] = {}
    groups = _groups(program)
    for group in groups:  # it grows
        for array in group:
            if array not in sharing:
                sharing[array] = [array]
                groups += [[target] for target, _ in array.pointers.values()]
            first, other = sharing[group[0]], sharing[array]
            if first is not other:
                first += other
                sharing.update(dict.fromkeys(other, first))
    for node in (each for block in program.blocks() for each in (*block.params, *block.nodes)):
        sharing |= {array: [array] for array in node.targets if array not in sharing}

    memories: Plan = {}
    of_cores, of_directives = _words_of_cores(program), _words_of_directives(program)
    for index, arrays in enumerate({id(each): each for each in sharing.values()}.values()):
        largest = max(arrays, key=lambda array: array.size)
        words = re.findall(r"[a-z0-9]+", re.sub(r"<.*>", "", largest.name).split("::")[-1].lower())
        memory = Memory("_".join([f"m{index}", *words])[:32].rstrip("_"))
        memory.widest = max(each.get(array, USUAL_WORD) for each in (of_cores, of_directives) for array in arrays)
        memory.is_widened = any(array in of_directives for array in arrays)
        for array in sorted(arrays, key=lambda array: -array.size):
            memory.offsets[array], memories[array] = memory.size, memory
            memory.size += aligned(array.size, memory.widest)
    for node in program.nodes():
        if node.op in ("load", "store"):
            node.array = next(iter(node.args[0].targets), None)
            is_word = node.array and memories[node.array].takes(node.size)
            if node.array and is_word and alignment(node.args[0], node.value) < node.size:
                memories[node.array].unaligned[node.op] = 0
    return memories


def shape(program: Program, memories: Plan, used: Container[Node]) -> list[Memory]:
    """Sets the words and lanes to suit the final accesses, and gives the memories that have to be built."""
    for array in program.ports:
        memory = memories[array]
        memory.lane_bytes, memory.is_read, memory.is_written = 1, True, True
    for node in program.nodes():
        if node in used and node.array:
            memory = memories[node.array]
            memory.word_bytes = max(memory.word_bytes, 1 << (node.size - 1).bit_length())
            start = alignment(node.args[0], node.value) if node.op in memory.unaligned else node.size
            if start < node.size:
                memory.unaligned[node.op] = max(memory.unaligned[node.op], node.size)
            parts = node.args[2].width if node.op == "store" else 1
            memory.lane_bytes = gcd(memory.lane_bytes, node.size // parts, start)
            memory.is_read |= node.op == "load"
            memory.is_written |= node.op == "store"
    return [memory for memory in dict.fromkeys(memories.values()) if memory.is_read]


def image(memory: Memory, memories: Plan) -> bytes | None:
    """What it holds at the start, if that matters."""
    if all(array.contents is None for array in memory.offsets) and memory.is_written:
        return None
    whole = bytearray(memory.size)
    for array, start in memory.offsets.items():
        whole[start : start + len(array.contents or b"")] = array.contents or b""
        for at, (target, offset) in array.pointers.items():
            whole[start + at : start + at + 4] = (memories[target].address(target) + offset).to_bytes(4, "little")
    return bytes(whole)
