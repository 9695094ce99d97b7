"""Joins a block's accesses of neighbouring bytes into accesses of whole words, which is what makes unrolling pay."""

from collections import defaultdict
from collections.abc import Iterator

from jali_hls.builder import Builder
from jali_hls.dependence import may_overlap
from jali_hls.graph import Block, Function, Node
from jali_hls.loops import Sums, find_loops
from jali_hls.memories import USUAL_WORD, Memory, Plan

_WORTH_BANKS = 100  # cycles that they save one loop


def bank(function: Function, memories: Plan) -> None:
    """Lets words start anywhere in a memory whose port would otherwise hold up a pipeline.

    Such words have at most 8 bytes, so a memory that a directive has widened is left as it is.
    """
    for loop in find_loops(function):
        if loop.trips and loop.header.mark and loop.header.mark.pipeline and not loop.children:
            for op in ("load", "store"):
                joiner = _Joiner(loop.header, memories, op)
                for memory, nodes in joiner.neighbours():
                    if op not in memory.unaligned and not memory.is_widened:
                        before = joiner.count(nodes, memory)
                        memory.unaligned[op] = 0
                        if (before - joiner.count(nodes, memory)) * loop.trips < _WORTH_BANKS:
                            del memory.unaligned[op]


def coalesce(function: Function, memories: Plan) -> None:
    for op in ("load", "store"):
        replaced: dict[Node, Node] = {}
        for block in function.blocks:
            _Joiner(block, memories, op).run(replaced)
        function.substitute(replaced)


def _residue(address: Node, size: int) -> int | None:
    """The address modulo `size`, if that is fixed."""
    residues = {None if at.stride % size else at.low % size for at in address.targets.values()}
    return residues.pop() if len(residues) == 1 else None


class _Joiner:
    def __init__(self, block: Block, memories: Plan, op: str) -> None:
        self._block, self._op, self._sums = block, op, Sums()
        self._memory = {
            node: memories[node.array] for node in block.nodes if node.op in ("load", "store") and node.array
        }
        self._position = {node: index for index, node in enumerate(self._memory)}
        self._accesses = list(self._memory)
        self._moved: dict[Node, int] = {}

    def _offset(self, node: Node) -> int:
        return self._sums[node.args[0]].constant

    def _is_strict(self, memory: Memory) -> bool:
        return self._op not in memory.unaligned

    def _widest(self, memory: Memory) -> int:
        return memory.widest if self._is_strict(memory) else USUAL_WORD

    def neighbours(self) -> list[tuple[Memory, list[Node]]]:
        """The accesses that are a constant distance apart."""
        neighbours: dict[object, list[Node]] = defaultdict(list)
        for node, memory in self._memory.items():
            if node.op == self._op:
                neighbours[memory, frozenset(self._sums[node.args[0]].terms.items()), node.args[2:]].append(node)
        return [(self._memory[nodes[0]], nodes) for nodes in neighbours.values()]

    def count(self, nodes: list[Node], memory: Memory) -> int:
        """How many accesses these would become."""
        return len(nodes) - sum(len(members) - 1 for *_, members in self._words(nodes, memory, self._widest(memory)))

    def run(self, replaced: dict[Node, Node]) -> None:
        # The loads of a word take the place of the first of them, and its stores that of the last.
        words: dict[Node, tuple[int, int, list[Node]]] = {}
        for memory, nodes in self.neighbours():
            for start, size, members in self._words(nodes, memory, self._widest(memory)):
                anchor = members[0 if self._op == "load" else -1]
                words[anchor] = start, size, members
                self._moved |= dict.fromkeys(members, self._position[anchor])

        nodes, self._block.nodes = self._block.nodes, []
        b = Builder(self._block)
        for node in nodes:
            if node in words and node.array:
                start, size, members = words[node]
                b.location = node.location
                address = b.offset(node.args[0], start - self._offset(node))
                if self._op == "load":
                    word = b.load(address, 8 * size, node.array)
                    replaced |= {each: b.field(word, 8 * (self._offset(each) - start), each.width) for each in members}
                else:
                    parts = [each.args[1] for each in sorted(members, key=self._offset)]
                    b.store(address, b.joined(parts), node.array, guard=node.args[2])
            elif node not in self._moved:
                self._block.nodes.append(node)

    def _words(self, nodes: list[Node], memory: Memory, size: int) -> Iterator[tuple[int, int, list[Node]]]:
        """Each word's offset, size and accesses."""
        if len(nodes) < 2 or size < 2:
            return
        residue = _residue(nodes[0].args[0], size)
        if residue is None and self._is_strict(memory):
            yield from self._words(nodes, memory, size // 2)
            return
        origin = self._offset(nodes[0]) - (residue or 0) if self._is_strict(memory) else min(map(self._offset, nodes))
        windows: dict[int, list[Node]] = defaultdict(list)
        for node in nodes:
            window, within = divmod(self._offset(node) - origin, size)
            if within + node.size <= size:
                windows[origin + window * size].append(node)
        for start, members in windows.items():
            if len(members) > 1 and self._fills(members, start, size, memory) and self._can_move(members):
                end = max(self._offset(each) + each.size for each in members)
                low = start if self._is_strict(memory) else min(map(self._offset, members))
                yield low, size if self._is_strict(memory) else end - low, members
            else:
                yield from self._words(members, memory, size // 2)

    def _fills(self, members: list[Node], start: int, size: int, memory: Memory) -> bool:
        """A load may fetch more than is wanted, but a store has to write each of its bytes once."""
        covered = sorted(self._offset(each) - start + byte for each in members for byte in range(each.size))
        if self._op == "load":
            return not self._is_strict(memory) or covered[0] < size // 2 <= covered[-1]
        return covered == list(range(size) if self._is_strict(memory) else range(covered[0], covered[-1] + 1))

    def _can_move(self, members: list[Node]) -> bool:
        anchor = self._position[members[0 if self._op == "load" else -1]]
        for node in members:
            here = self._position[node]
            for other in self._accesses:
                if other in members or self._memory[other] is not self._memory[node] or other.op == node.op == "load":
                    continue
                was_before = self._position[other] < here
                is_before = self._moved.get(other, self._position[other]) < anchor
                if was_before != is_before and may_overlap(node, other, self._sums):
                    return False
        return True
