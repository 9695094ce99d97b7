// The clock, and the machine that it runs on.
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <string>

#if defined(__x86_64__)
#include <x86intrin.h>
#endif

namespace jali::bench {

#if defined(__x86_64__)
inline constexpr const char* clock_unit = "TSC cycles";

// The fences keep the timed instructions from moving across the reading.
inline uint64_t ticks() {
    _mm_lfence();
    const uint64_t now = __rdtsc();
    _mm_lfence();
    return now;
}

// Some assembly returns with the upper halves of the vector registers in use, which slows the next subject's SSE code.
inline void clear_vector_state() {
    if (__builtin_cpu_supports("avx")) asm volatile("vzeroupper");
}
#else
inline constexpr const char* clock_unit = "nanoseconds";

inline uint64_t ticks() {
    return static_cast<uint64_t>(std::chrono::steady_clock::now().time_since_epoch() / std::chrono::nanoseconds(1));
}

inline void clear_vector_state() {}
#endif

// Empties this core's own caches, by reading a buffer that is four times as large as the second level. On x86-64 it
// also flushes from every level the code and the constants of the program or library in which `function` lies, and
// then leaves the vector units idle for 2 ms.
void evict_caches(std::uintptr_t function);

// Keeps the process on the CPU that it is on.
void pin();

// Its keys are those of the environment in the lab's results.
using Environment = std::map<std::string, std::string>;
Environment describe_environment();

}  // namespace jali::bench
