"""Each stage of synthesis, on a program that shows what it is for."""

import itertools
import random
import subprocess
import sys
from dataclasses import replace

import pytest
from hls_support import SIZE, design, matches, native, program, source, wishes
from jali_hls import facts, memories, narrowing, ranges
from jali_hls.errors import SynthesisError
from jali_hls.graph import constant
from jali_hls.interface import Refusal
from jali_hls.loops import find_loops
from lab_support import ENVIRONMENT

PIPELINE = '[[loop]]\nfunction = "top"\npipeline = true\n'
EACH = "for (int i = 0; i < 64; ++i)"


def signed(value, width=4):
    return ranges.to_signed(value, width)


OPERATORS = {
    "add": lambda a, b: a + b,
    "sub": lambda a, b: a - b,
    "mul": lambda a, b: a * b,
    "and": lambda a, b: a & b,
    "or": lambda a, b: a | b,
    "xor": lambda a, b: a ^ b,
    "shl": lambda a, b: a << b if b < 4 else None,
    "lshr": lambda a, b: a >> b if b < 4 else None,
    "ashr": lambda a, b: signed(a) >> b if b < 4 else None,
    "udiv": lambda a, b: a // b if b else None,
    "urem": lambda a, b: a % b if b else None,
    "sdiv": lambda a, b: int(signed(a) / signed(b)) if b else None,
    "srem": lambda a, b: signed(a) - signed(b) * int(signed(a) / signed(b)) if b else None,
    "eq": lambda a, b: int(a == b),
    "ult": lambda a, b: int(a < b),
    "slt": lambda a, b: int(signed(a) < signed(b)),
}


def members(words, width=4):
    return {value % (1 << width) for value in range(words.low, words.high + 1, words.stride or 1)}


@pytest.mark.parametrize("op", OPERATORS)
def test_a_range_holds_all_that_its_operator_can_give(op):
    chance, width = random.Random(op), 1 if op in narrowing.COMPARISONS else 4

    def drawn():
        low, stride = chance.randrange(-8, 8), chance.randint(1, 5)
        return ranges.between(low, low + stride * chance.randrange(5), stride).wrapped(4)

    for a, b in ((drawn(), drawn()) for _ in range(1500)):
        results = {OPERATORS[op](x, y) for x, y in itertools.product(members(a), members(b))} - {None}
        assert {each % (1 << width) for each in results} <= members(ranges.operate(op, 4, a, b), width), (a, b)


def test_reading_gives_loops_with_their_counts_and_lines(tmp_path):
    _, top = program(source(f"{EACH} out[i] = in[2 * i] + 1;\nreturn 0;"), tmp_path).functions
    (loop,) = find_loops(top)
    assert (loop.trips, str(loop.header.mark.location)) == (64, "design.c:5")


def test_the_analysis_follows_a_pointer_through_memory_and_a_call(tmp_path):
    before = "struct view { const uint8_t* at; int size; };\n"
    before += "int sum(struct view* v) { int all = 0;"
    before += " for (int i = 0; i < v[in_use].size; ++i) all += v[in_use].at[i]; return all; }\n"
    body = "in_use = in[0] & 1; struct view v[2] = {{in + 8, 4}, {in + 16, 9}}; return sum(v);"
    read = program(
        source(body, "static int in_use;\n" + before), tmp_path, '[[function]]\nname = "sum"\ninline = false'
    )
    load = next(node for node in read.functions[2].nodes() if (node.op, node.width) == ("load", 8))
    ((array, offsets),) = load.args[0].targets.items()
    assert (array.name, offsets.low) == ("in", 8)
    assert facts.number_of(load).span == 255


def test_arrays_share_a_memory_only_if_one_access_reaches_both(tmp_path):
    body = f"uint8_t a[64], b[64], c[64]; {EACH} a[i] = in[i] + 1, b[i] = in[i] + 2, c[i] = in[i] + 3;\n"
    read = program(source(body + "return (in[0] ? a : b)[in[1] % 64] + c[in[2] % 64];"), tmp_path)
    shared = {frozenset(array.name for array in memory.offsets) for memory in memories.plan(read).values()}
    assert shared == {frozenset(names) for names in (["a", "b"], ["c"], ["in"], ["out"])}


@pytest.mark.parametrize(("call", "parts"), [("fill(s.a, in); near(s.b, in);", 2), ("both(&s, in);", 1)])
def test_a_struct_is_split_unless_a_pointer_goes_from_one_field_to_another(tmp_path, call, parts):
    before = "struct two { uint8_t a[128], b[128]; };\n"
    before += "static void fill(uint8_t* to, const uint8_t* in) { for (int i = 0; i < 128; ++i) to[i] = *in + i; }\n"
    before += "static void near(uint8_t* to, const uint8_t* in) { for (int i = 0; i < 128; ++i) to[i] = *in - i; }\n"
    before += "static void both(struct two* s, const uint8_t* in) { fill(s->a, in); near(s->b, in); }\n"
    other = "struct two t; both(&t, in + 2); out[0] = t.a[in[3] % 128] + t.b[in[4] % 128];" * (parts == 1)
    body = f"struct two s; {call} {other} return s.a[in[5] % 128] + s.b[in[6] % 128];"
    asked = (
        '[[function]]\nname = "both"\ninline = false\noptional = true\n[[function]]\nname = "near"\ninline = false\n'
    )
    read = program(source(body, before), tmp_path, asked)
    assert sum(array.name.split(".")[0] == "s" for array in memories.plan(read)) == parts


def test_only_an_access_that_may_straddle_words_gets_banks(tmp_path):
    made = design(
        source("uint32_t word; memcpy(&word, in + in[0] % 8, 4); ((uint32_t*)out)[in[1] % 8] = word; return 0;"),
        tmp_path,
    )
    assert {memory.arrays: memory.banks for memory in made.memories} == {("in",): 4, ("out",): 1}


def test_banks_for_one_loop_do_not_cost_another_its_wide_words(tmp_path):
    before = "static void scatter(uint8_t* a, const uint8_t* in) {\n"
    before += f"{EACH} a[3 * i] = in[i], a[3 * i + 1] = in[i] + 1, a[3 * i + 2] = in[i] + 2, a[3 * i + 3] = 3; }}\n"
    before += "static void wide(uint8_t* a, uint8_t step) { for (int i = 0; i < 256; ++i) a[i] += step; }\n"
    body = "uint8_t a[256] = {0}; scatter(a, in); wide(a, in[0]); return a[in[1]];"
    asked = '[[loop]]\nfunction = "scatter"\npipeline = true\n'
    asked += '[[loop]]\nfunction = "wide"\npipeline = true\nunroll = 32\nword_bytes = 32\n'
    made = design(source(body, before), tmp_path, asked)
    assert [(loop.trips, loop.interval) for loop in made.loops if loop.function == "wide"] == [(8, 1)]


def test_narrowing_keeps_the_bits_that_can_vary_and_are_used(tmp_path):
    read = program(source(f"{EACH} out[i] = (in[i] * in[64]) >> 4 & 7;\nreturn 0;"), tmp_path)
    operators = narrowing.narrow(read, memories.plan(read)).operators
    assert {node.op: each.outputs for node, each in operators.items() if node.op in ("param", "mul")} == {
        "param": (0, 1, 2, 3, 4, 5),
        "mul": (4, 5, 6),
    }


def test_narrowing_builds_no_adder_for_a_constant_that_only_changes_known_bits(tmp_path):
    read = program(source("uint8_t x = in[0] << 3 | 3; return (uint8_t)(x + in[1]);"), tmp_path)
    total, known = next((n, arg) for n in read.nodes() for arg in n.args if (n.op, arg.op) == ("add", "or"))
    total.args = (known, constant(-3, total.width))
    assert total not in narrowing.narrow(read, memories.plan(read)).operators


def test_a_long_table_with_gaps_is_filled_in_several_blocks(tmp_path):
    values = ", ".join(str(7 * at + 1 if at % 3 else 0) for at in range(1100))
    body = f"{EACH} ((uint16_t*)out)[i] = table[((const uint16_t*)in)[i] % 1100];\nreturn 0;"
    text = source(body, f"static const uint16_t table[] = {{{values}}};\n")
    made = design(text, tmp_path)
    assert "".join(made.files.values()).count("initial begin") > 1
    places = (*range(16), *range(504, 520), *range(1016, 1032), *range(1084, 1100))
    matches(made, list(native(text, tmp_path, [b"".join(at.to_bytes(2, "little") for at in places)])))


def test_a_faster_clock_chains_fewer_operators(tmp_path):
    text = source("uint32_t x = in[0];\n" + "x += x << 3 ^ x >> 5;\n" * 8 + "return x;")
    states = [design(text, tmp_path, f"clock_mhz = {mhz}").functions[1].states for mhz in (10, 50, 200)]
    assert states[0] < states[1] < states[2]


@pytest.mark.parametrize(
    ("body", "interval", "limit"),
    [
        (f"{EACH} out[i] = in[i] + 1;", 1, ""),
        (f"{EACH} out[i] = in[i] + in[127 - i] + in[i / 2];", 3, "3 loads of m1_in, at 1 a cycle"),
        (f"{EACH} out[in[i] % 64] += 1;", 2, "an iteration may use what an earlier one stores in m0_out"),
        (f"uint8_t at = 0; {EACH} out[i] = at = in[at % 128] * in[at % 128];", 2, "needs a value from the one before"),
        (f"{EACH} out[i] = in[i] / (in[0] | 1);", None, "it calls division"),
    ],
)
def test_a_pipeline_says_what_limits_its_interval(tmp_path, body, interval, limit):
    loop = design(source(f"{body}\nreturn 0;"), tmp_path, PIPELINE).loops[0]
    assert limit in loop.limit
    assert loop.interval == interval or (interval == 2 and loop.interval == 3)


@pytest.mark.parametrize("count", [1, 3])
def test_multipliers_are_shared_up_to_their_count(tmp_path, count):
    body = "uint8_t x = in[0], y = in[1];\n" + "".join(f"out[{at}] = (x + {at}) * (y ^ {at});\n" for at in range(1, 9))
    assert design(source(body + "return 0;"), tmp_path, f"multipliers = {count}").multipliers == count


def test_unrolling_and_pipelining_save_cycles_and_change_no_byte(tmp_path):
    text = source("for (int i = 0; i < 128; ++i) out[i] = in[i] * in[i] + 7;\nreturn 0;")
    cases = list(native(text, tmp_path, [random.Random(1).randbytes(SIZE)]))
    plain, unrolled, pipelined = (
        matches(design(text, tmp_path, each), cases)[0] for each in ("baseline", "unrolled", "pipelined")
    )
    assert max(unrolled, pipelined) < plain / 2


@pytest.mark.parametrize(
    ("before", "body", "advice"),
    [
        ("", "uint8_t* p = aligned_alloc(8, 8); memcpy(p, in, 8); return p[in[1]];", "aligned_alloc.*fixed size"),
        ("", "return in[0] ? top(out, in + 1) * top(out, in + 2) + 1 : 0;", "recursive.*32 levels.*loop"),
        (
            "int f(int x) { return -x; } int g(int x) { return ~x; } int (*both[])(int) = {f, g}; ",
            "return both[in[0]](1);",
            "pointer",
        ),
        ("", "return in[0] * 1.5;", "floating point.*integers"),
        ("int missing(void); ", "return missing();", "missing is not defined"),
        ("", "uint8_t a[*(uint32_t*)in]; a[in[4]] = 1; return a[in[5]];", "no known bound"),
    ],
)
def test_what_hardware_cannot_do_is_refused_with_its_line(tmp_path, before, body, advice):
    with pytest.raises(Refusal, match=f"^design.c:5: in top: .*{advice}"):
        program(source(body, before), tmp_path)


def test_a_recursion_gets_a_copy_for_each_level_that_it_can_reach(tmp_path):
    before = """
        static void sort(uint8_t* a, size_t n) {
            if (n < 2) return;
            uint8_t low[n / 2];
            memcpy(low, a, n / 2);
            sort(low, n / 2);
            sort(a + n / 2, n - n / 2);
            for (size_t i = 0, j = n / 2, k = 0; i < n / 2;) a[k++] = j < n && a[j] < low[i] ? a[j++] : low[i++];
        }
        static int odd(unsigned n);
        static int even(unsigned n) { return n == 0 ? 1 : 3 * odd(n - 1) + n; }
        static int odd(unsigned n) { return n < 1 ? 0 : 5 * even(n - 1) ^ n; }
    """
    text = source("memcpy(out, in, 16); sort(out, 16); return even(in[0] % 8);", before)
    made = design(text, tmp_path, "pipelined")
    assert sum(function.name == "sort" for function in made.functions) == 4
    matches(made, list(native(text, tmp_path, [random.Random(seed).randbytes(SIZE) for seed in range(20)])))


def test_the_heap_reuses_what_is_freed_and_ends_a_run_that_fills_it(tmp_path):
    body = """
        uint8_t** rows = calloc(4, sizeof *rows);
        for (int i = 0; i < 60; ++i) {
            uint8_t** row = rows + in[i] % 4;
            const size_t size = 1 + in[i + 60] % 64;
            if (*row) out[i] = (*row)[(*row)[0]];
            if (in[i] & 4) free(*row), *row = NULL;
            const uint8_t kept = *row ? 0 : 1;
            *row = realloc(*row, size + 1);
            out[i + 60] = kept ? kept : (*row)[1];
            memcpy(*row + 1, in + i, size);
            (*row)[0] = size;
        }
        for (int i = 0; i < 4; ++i) free(rows[i]);
        free(rows);
        return in[127] == 0 && malloc(1025);
    """
    inputs = [random.Random(seed).randbytes(SIZE - 1) + bytes([seed != 19]) for seed in range(20)]
    *cases, full = native(source(body), tmp_path, inputs)
    matches(design(source(body), tmp_path, "heap_bytes = 1024"), [*cases, replace(full, result=-1)])


def test_a_product_in_a_binary_field_is_inlined_into_a_pipeline_and_needs_no_multiplier(tmp_path):
    before = """
        static uint32_t times(uint8_t a, uint16_t b) {
            uint32_t sum = 0;
            for (int i = 0; i < 12; ++i) sum ^= a * (b & 1u << i);
            return sum;
        }
    """
    text = source(f"{EACH} out[i] = times(in[i], 77 * in[i]) >> 7;\nreturn times(in[0], in[1]);", before)
    made = design(text, tmp_path, "pipelined")
    assert made.multipliers <= 1  # for 77
    assert max(matches(made, list(native(text, tmp_path, [random.Random(0).randbytes(SIZE)])))) < 2 * 64


def test_printing_is_dropped_unless_its_result_is_used(tmp_path):
    head, body = "#include <stdio.h>\n", 'puts("a"); printf("%f", in[0] / 3.0); fprintf(stderr, "%d", out[0] = in[1]);'
    text = source(f"{body} return 0;", head)
    matches(design(text, tmp_path), list(native(text, tmp_path, [bytes(range(SIZE))])))
    with pytest.raises(Refusal, match="puts is not defined"):
        program(source('return puts("a");', head), tmp_path)


def test_what_cannot_run_is_not_refused(tmp_path):
    assert program(source("if (in[0] % 4 + in[1] % 4 > 6) return in[2] * 1.5; return 0;"), tmp_path)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("clock = 5", "no key 'clock'.*clock_mhz"),
        ("multipliers = 0", "a whole number above 0"),
        ("[[loop]]\nunroll = 2", "'function' is missing"),
        ('[[loop]]\nfunction = "top"', "asks for nothing"),
        ('[[function]]\nname = "f"', "either 'inline' or 'core'"),
        ("[[loop", "is not TOML"),
    ],
)
def test_a_bad_directive_is_named(text, cause):
    with pytest.raises(SynthesisError, match=cause):
        wishes(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[[loop]]\nfunction = "tpo"\nunroll = 2', "matches no loop"),
        ('[[loop]]\nfunction = "top"\nline = 99\nunroll = 2', "line 99.*matches no loop"),
        ('[[loop]]\nfunction = "top"\nunroll = "full"', "design.c:5.*cannot be unrolled fully"),
        ('[[function]]\nname = "f"\ncore = "aes"', "no core 'aes'"),
        ('[[function]]\nname = "renamed"\ncore = "keccak"\nif_called = true', "'renamed' matches no function of"),
        ('[[loop]]\nfunction = "renamed"\nunroll = 2\nif_called = true', "'renamed' matches no function of"),
    ],
)
def test_a_directive_that_cannot_apply_is_an_error(tmp_path, text, cause):
    with pytest.raises(SynthesisError, match=cause):
        program(source("for (uint32_t i = 0; i < *(uint32_t*)in; ++i) out[i % 64] += i;\nreturn 0;"), tmp_path, text)


def test_a_directive_may_name_a_function_that_this_design_does_not_call(tmp_path):
    text = source("return in[0];", before="void permute(uint64_t* state) { state[0] = 1; }\n")
    made = program(text, tmp_path, '[[function]]\nname = "permute"\ncore = "keccak"\nif_called = true')
    assert not any(function.core for function in made.functions)


def test_the_compiler_loads_nothing_of_the_lab():
    code = "import sys, jali_hls, jali_hls.cores; print([name for name in sys.modules if 'jali_lab' in name])"
    assert subprocess.check_output([sys.executable, "-c", code], env=ENVIRONMENT, text=True) == "[]\n"
