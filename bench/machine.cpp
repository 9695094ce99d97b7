#include "machine.hpp"

#include <jali/system.h>
#include <link.h>
#include <sched.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <fstream>
#include <span>
#include <system_error>
#include <vector>

namespace jali::bench {
namespace {

std::string cpu_field(const std::string& name) {
    std::ifstream info("/proc/cpuinfo");
    for (std::string line; std::getline(info, line);) {
        const size_t colon = line.find(": ");
        if (line.starts_with(name + '\t') && colon != std::string::npos) return line.substr(colon + 2);
    }
    return "unknown";
}

std::string today() {
    const std::time_t now = std::time(nullptr);
    std::array<char, 16> text{};
    return {text.data(), std::strftime(text.data(), text.size(), "%F", std::gmtime(&now))};
}

#if defined(__x86_64__)
int flush_if_it_holds(dl_phdr_info* object, size_t /*size*/, void* address) {
    const std::span segments(object->dlpi_phdr, object->dlpi_phnum);
    const std::uintptr_t offset = *static_cast<std::uintptr_t*>(address) - object->dlpi_addr;
    const auto holds = [&](const auto& it) { return it.p_type == PT_LOAD && offset - it.p_vaddr < it.p_memsz; };
    if (std::ranges::none_of(segments, holds)) return 0;
    for (const auto& segment : segments) {
        if (segment.p_type != PT_LOAD || (segment.p_flags & PF_W) != 0) continue;
        const auto* start = reinterpret_cast<const char*>(object->dlpi_addr + segment.p_vaddr);
        for (size_t i = 0; i < segment.p_memsz; i += 64) _mm_clflush(start + i);
    }
    _mm_mfence();
    return 1;
}
#endif

}  // namespace

void evict_caches([[maybe_unused]] std::uintptr_t function) {
    // Some C libraries do not know the size.
    constexpr long least = 512 << 10;
#ifdef _SC_LEVEL2_CACHE_SIZE
    static const long size = std::max(least, sysconf(_SC_LEVEL2_CACHE_SIZE));
#else
    constexpr long size = 4 * least;
#endif
    static const std::vector<uint8_t> buffer(4 * static_cast<size_t>(size), 1);
    const volatile uint8_t* bytes = buffer.data();
    for (size_t i = 0; i < buffer.size(); i += 64) static_cast<void>(bytes[i]);
#if defined(__x86_64__)
    dl_iterate_phdr(flush_if_it_holds, &function);
    // Some cores are slow to resume vector work after a pause. Flushing a large library is such a pause and flushing a
    // small one is not, so every subject waits.
    const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(2);
    while (std::chrono::steady_clock::now() < end) _mm_pause();
#endif
}

void pin() {
    cpu_set_t cpus;
    CPU_ZERO(&cpus);
    CPU_SET(static_cast<size_t>(sched_getcpu()), &cpus);
    if (sched_setaffinity(0, sizeof cpus, &cpus) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot pin the process to a CPU");
    }
}

Environment describe_environment() {
    utsname system{};
    uname(&system);
    Environment facts = {
        {"cpu",
         cpu_field("model name") + " (family " + cpu_field("cpu family") + ", model " + cpu_field("model") + ")"},
        {"system", std::string(system.sysname) + " " + system.machine},
        {"date", today()},
        {"counter", clock_unit},
        {"jali", jali_version()},
        {"backend", jali_backend()},
        {"compilers", JALI_BENCH_COMPILER},
    };
    if (std::string last_minute; std::ifstream("/proc/loadavg") >> last_minute) facts["load"] = last_minute;
    return facts;
}

}  // namespace jali::bench
