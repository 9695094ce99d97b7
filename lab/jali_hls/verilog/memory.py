"""A memory's module. Its addresses count lanes.

N cycles after a read, `wordN` is the whole word, and `rdataN` has the data of a short load in its lowest lanes.
"""

from collections.abc import Iterator

from jali_hls.memories import Memory
from jali_hls.verilog.signals import Wires, padded, sized

# In bytes. Yosys would build a wide memory of that size from 44 LUTs or more.
_LEAST_BLOCK_RAM = 128
# In words. The time that Yosys takes to read an `initial` block grows with the square of its length.
_FILLED_AT_ONCE = 512


def address_width(memory: Memory) -> int:
    return memory.address_bits - (memory.lane_bytes.bit_length() - 1)


def depth(memory: Memory) -> int:
    """In words. It is enough for every bit of an address to matter."""
    return max(-(-memory.size // memory.word_bytes), (1 << memory.address_bits) // memory.word_bytes // 2 + 1)


def ports(memory: Memory, latency: int) -> list[tuple[str, str, int]]:
    """Each with its direction and width. `wmask` has a bit for each lane that is written, from the address on."""
    address, word = address_width(memory), 8 * memory.word_bytes
    reading = [("output", f"{name}{cycles}", word) for cycles in range(1, latency + 1) for name in ("word", "rdata")]
    writing = [("input", "waddr", address), ("input", "wmask", memory.lanes), ("input", "wdata", word)]
    return [("input", "raddr", address), *reading, *writing * memory.is_written]


def spread(memory: Memory, data: Wires) -> Wires:
    """A store's data as `wdata` takes it: repeated in every place that it can have, unless the module rotates it."""
    width = 8 * memory.word_bytes
    if memory.unaligned.get("store"):
        return padded(data, width)
    size = 1 << (len(data) - 1).bit_length()
    return padded(data, size) * (width // size)


def module(name: str, memory: Memory, image: bytes | None, latency: int) -> str:
    declared = (f"{direction} [{width - 1}:0] {port}" for direction, port, width in ports(memory, latency))
    listed = ["input clk", *declared]
    writer = _Writer(memory, image)
    storage = writer.one_bank() if memory.is_aligned or memory.lanes == 1 else writer.banks()
    body = [f"reg {sized(8 * memory.word_bytes)}read1;", *storage]
    body += [line for cycles in range(1, latency + 1) for line in writer.outputs(cycles)]
    holds = ", ".join(dict.fromkeys(array.name for array in memory.offsets))
    lines = [
        f"// {memory.size} bytes: {holds}"[:240],
        f"module {name} (",
        ",\n".join(f"    {each}" for each in listed),
        ");",
    ]
    return "\n".join([*lines, *(f"    {line}" for line in body), "endmodule", ""])


def _fill(array: str, bits: int, first: int, values: list[int]) -> Iterator[str]:
    yield f"initial begin : fill_{array}{f'_from_{first}' if first else ''}"
    if not all(values):
        yield f"    integer i;\n        for (i = {first}; i < {first + len(values)}; i = i + 1) {array}[i] = 0;"
    yield from (f"    {array}[{index}] = {bits}'h{value:x};" for index, value in enumerate(values, first) if value)
    yield "end"


class _Writer:
    def __init__(self, memory: Memory, image: bytes | None) -> None:
        self._memory, self._image = memory, image
        self._lanes, self._bits = memory.lanes, 8 * memory.lane_bytes
        self._low = self._lanes.bit_length() - 1  # the bits of an address that choose a lane
        self._top = address_width(memory) - 1
        self._depth = depth(memory)

    def _lane(self, signal: str, index: int) -> str:
        return f"{signal}[{self._bits * index}+:{self._bits}]"

    def _array(self, name: str, start: int, size: int) -> Iterator[str]:
        """It holds `size` bytes of each word, from `start`."""
        if size * self._depth >= _LEAST_BLOCK_RAM:
            yield '(* ram_style = "block" *)'
        yield f"reg {sized(8 * size)}{name}[0:{self._depth - 1}];"
        if self._image is not None:
            places = (self._memory.word_bytes * index + start for index in range(self._depth))
            values = [int.from_bytes(self._image[at : at + size], "little") for at in places]
            for first in range(0, self._depth, _FILLED_AT_ONCE):
                yield from _fill(name, 8 * size, first, values[first : first + _FILLED_AT_ONCE])

    def outputs(self, cycles: int) -> Iterator[str]:
        """A load at a multiple of its size can come from few places. Only the others pay for a rotation."""
        word, start = f"read{cycles}", f"lane{cycles}"
        if cycles > 1:
            yield f"reg {sized(8 * self._memory.word_bytes)}{word};"
            yield f"always @(posedge clk) {word} <= read{cycles - 1};"
        if self._low:
            source = f"lane{cycles - 1}" if cycles > 1 else f"raddr[{self._low - 1}:0]"
            yield f"reg [{self._low - 1}:0] {start};"
            yield f"always @(posedge clk) {start} <= {source};"
        yield f"assign word{cycles} = {word};"
        for lane in range(self._lanes):
            lowest = 0 if lane < self._loose("load") else lane.bit_length()
            steps = [(f"{start}[{bit}]", 1 << bit) for bit in range(lowest, self._low)]
            yield f"assign {self._lane(f'rdata{cycles}', lane)} = {self._tree(word, lane, steps)};"

    def _loose(self, op: str) -> int:
        """The lanes of the longest load or store that may start anywhere."""
        return self._memory.unaligned.get(op, 0) // self._memory.lane_bytes

    def _enable(self, lane: int) -> str:
        """Whether a store at a multiple of its size writes that lane."""
        return f"wmask[waddr[{self._low - 1}:0] ^ {self._low}'d{lane}]" if self._low else "wmask[0]"

    def one_bank(self) -> Iterator[str]:
        index = f"[{self._top}:{self._low}]"
        yield from self._array("words", 0, self._memory.word_bytes)
        yield f"always @(posedge clk) read1 <= words[raddr{index}];"
        for lane in range(self._lanes if self._memory.is_written else 0):
            place, data = self._lane(f"words[waddr{index}]", lane), self._lane("wdata", lane)
            yield f"always @(posedge clk) if ({self._enable(lane)}) {place} <= {data};"

    def _tree(self, signal: str, lane: int, steps: list[tuple[str, int]]) -> str:
        """The lane that is reached by each of the steps whose condition holds."""
        if not steps:
            return self._lane(signal, lane % self._lanes)
        (condition, step), *rest = steps
        return f"({condition} ? {self._tree(signal, lane + step, rest)} : {self._tree(signal, lane, rest)})"

    def _rotation(self, name: str, source: str, by: str, unit: int, direction: int) -> Iterator[str]:
        """Rotates by whole lanes of `unit` bits, in one stage for each bit of `by`."""
        width = unit * self._lanes
        for bit in range(self._low):
            cut = direction * (unit << bit) % width
            rotated = f"{{{source}[{cut - 1}:0], {source}[{width - 1}:{cut}]}}"
            stage = name if bit == self._low - 1 else f"{name}{bit}"
            yield f"wire [{width - 1}:0] {stage} = {by}[{bit}] ? {rotated} : {source};"
            source = stage

    def _indices(self, side: str, is_loose: bool) -> tuple[list[str], list[str]]:
        """Declarations, and the word of each bank that an access reaches."""
        width, this = self._top - self._low + 1, f"{side}addr[{self._top}:{self._low}]"
        if not is_loose:
            return [], [this] * self._lanes
        wraps = (f"{side}addr[{self._low - 1}:0] > {self._low}'d{lane}" for lane in range(self._lanes - 1))
        words = [*(f"{each} ? {side}next : {this}" for each in wraps), this]
        return [f"wire [{width - 1}:0] {side}next = {this} + {width}'d1;"], words

    def banks(self) -> Iterator[str]:
        """An access may start in any lane, and go on in the next word."""
        memory, is_placed = self._memory, self._loose("store") > 0
        more, reads = self._indices("r", self._loose("load") > 0)
        still_more, writes = self._indices("w", is_placed)
        yield from (*more, *still_more)
        if is_placed:
            yield from self._rotation("placed", "wdata", "waddr", self._bits, -1)
            yield from self._rotation("enables", "wmask", "waddr", 1, -1)
        for lane in range(self._lanes):
            yield from self._array(f"bank{lane}", memory.lane_bytes * lane, memory.lane_bytes)
            yield f"always @(posedge clk) {self._lane('read1', lane)} <= bank{lane}[{reads[lane]}];"
            if memory.is_written:
                enable, data = (f"enables[{lane}]", "placed") if is_placed else (self._enable(lane), "wdata")
                yield f"always @(posedge clk) if ({enable}) bank{lane}[{writes[lane]}] <= {self._lane(data, lane)};"
