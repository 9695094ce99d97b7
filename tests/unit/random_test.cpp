// Randomness: a generator that fails gives an error and no output, and fork() repeats nothing.
#include "base/vdso_random.hpp"
#include "by_name.hpp"

#include <jali/sets.h>

#include <sys/random.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>
#include <set>

namespace {

// While set, it answers in place of the system.
std::function<ssize_t(void*, size_t)> fake_system;

}  // namespace

// The library is linked statically, so it calls this and not the C library's.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the C library's names are reserved
extern "C" ssize_t getrandom(void* out, size_t size, unsigned flags) {
    return fake_system ? fake_system(out, size) : syscall(SYS_getrandom, out, size, flags);
}

namespace jali::test {
namespace {

class FakeSystem {
public:
    explicit FakeSystem(decltype(fake_system) answer) {
        fake_system = std::move(answer);
        vdso_random::pause(true);
    }
    FakeSystem(const FakeSystem&) = delete;
    FakeSystem& operator=(const FakeSystem&) = delete;
    ~FakeSystem() {
        fake_system = nullptr;
        vdso_random::pause(false);
    }
};

JALI_SCHEME_SUITE(Randomness, all_schemes());

Output keygen(const jali_scheme& scheme, const jali_random* random) {
    Blob both = dirty(scheme.public_key_bytes + scheme.secret_key_bytes);
    const jali_status status = jali_hazmat_keygen(&scheme, both.data(), scheme.public_key_bytes,
                                                  &both[scheme.public_key_bytes], scheme.secret_key_bytes, random);
    return {status, both};
}

// The outputs of each operation that draws randomness.
std::vector<Output> draw_everywhere(const KeyPair& keys, const jali_random* random) {
    const jali_scheme& scheme = *keys.public_key.handle.scheme;
    std::vector<Output> outputs = {keygen(scheme, random)};
    if (Blob seed = dirty(scheme.seed_bytes); !seed.empty()) {
        const jali_status status = jali_hazmat_seed_generate(&scheme, seed.data(), seed.size(), random);
        outputs.push_back({status, seed});
    }
    if (scheme.kind == JALI_KEM) {
        const Exchange sent = encaps(keys.public_key, random);
        outputs.insert(outputs.end(), {sent.ciphertext, sent.secret});
    } else if (scheme.hedges) {
        outputs.push_back(sign(keys.secret_key, "text", {}, random));
        outputs.push_back(sign_pieces(keys.secret_key, {}, {}, random));
    }
    return outputs;
}

void expect_failure_everywhere(const jali_scheme& scheme, const jali_random* random) {
    for (const Preparation preparation : {Preparation::plain, Preparation::prepared}) {
        for (const Output& output : draw_everywhere(KeyPair(scheme, preparation), random)) {
            EXPECT_TRUE(output.failed_with(JALI_RANDOM_FAILED));
        }
    }
}

TEST_P(Randomness, ThatFailsGivesAnErrorAndNoOutput) {
    const auto scribble_and_fail = [](void* /*state*/, std::uint8_t* out, std::size_t size) {
        std::fill_n(out, size, 7);
        return -1;
    };
    const jali_random failing = {scribble_and_fail, nullptr};
    for_each_backend([&] { expect_failure_everywhere(scheme(), &failing); });
    const jali_random without_function = {};
    expect_failure_everywhere(scheme(), &without_function);
}

TEST_P(Randomness, ThatFailsAtAnyOneDrawGivesNoKey) {
    struct Budget {
        int draws;
        Seeded source;
    };
    const auto fill = [](void* state, std::uint8_t* out, std::size_t size) {
        Budget& budget = *static_cast<Budget*>(state);
        return budget.draws-- != 0 && budget.source({out, size}) ? 0 : 1;
    };
    for (int draws = 0;; ++draws) {
        Budget budget{draws, Seeded()};
        const jali_random random = {fill, &budget};
        const Output keys = keygen(scheme(), &random);
        if (budget.draws >= 0) return;
        ASSERT_TRUE(keys.failed_with(JALI_RANDOM_FAILED)) << "after " << draws << " draws";
        ASSERT_EQ(budget.draws, -1) << "it drew again after the failure";
    }
}

// Loading takes a secret of zeros for one that was wiped.
TEST_P(Randomness, WithARunOfZerosGivesNoKeyThatCannotBeLoaded) {
    struct Stuck {
        std::size_t start;
        std::size_t drawn = 0;
        Seeded source{1};
    };
    const auto fill = [](void* state, std::uint8_t* out, std::size_t size) {
        Stuck& stuck = *static_cast<Stuck*>(state);
        stuck.source({out, size});
        for (std::size_t i = 0; i < size; ++i, ++stuck.drawn) {
            if (stuck.drawn >= stuck.start && stuck.drawn < stuck.start + 64) out[i] = 0;
        }
        return 0;
    };
    for (const std::size_t start : {0U, 32U, 64U}) {
        Stuck stuck{start};
        const jali_random random = {fill, &stuck};
        const Output keys = keygen(scheme(), &random);
        if (keys.status != JALI_OK) {
            EXPECT_TRUE(keys.failed_with(JALI_RANDOM_FAILED) || keys.failed_with(JALI_INVALID_SECRET_KEY)) << start;
            continue;
        }
        const auto middle = keys.bytes.begin() + static_cast<std::ptrdiff_t>(scheme().public_key_bytes);
        Blob pk(keys.bytes.begin(), middle), sk(middle, keys.bytes.end());
        cut_keys(scheme(), pk, sk);
        pk.resize(scheme().public_key_bytes);
        jali_secret_key key;
        EXPECT_EQ(jali_secret_key_parse(&key, &scheme(), pk.data(), pk.size(), sk.data(), sk.size()), JALI_OK) << start;
    }
}

TEST_P(Randomness, ThatTheSystemRefusesGivesAnErrorAndNoOutput) {
    const FakeSystem system([](void* /*out*/, size_t /*size*/) { return errno = ENOSYS, -1; });
    expect_failure_everywhere(scheme(), nullptr);
    if (scheme().kind == JALI_SIGNATURE && !scheme().salts_message) {
        EXPECT_EQ(sign(KeyPair(scheme()).secret_key, "text", {.deterministic = true}).status, JALI_OK);
    }
}

TEST(SystemRandomness, ThatFailsHasAMessageThatNamesTheCallAndItsError) {
    for (const auto& [number, name] :
         {std::pair{ENOSYS, "getrandom() gave ENOSYS"}, {EPERM, "getrandom() gave EPERM"}}) {
        const FakeSystem system([error = number](void* /*out*/, size_t /*size*/) { return errno = error, -1; });
        const std::string message = jali_status_message(keygen(jali_mlkem768_scheme, nullptr).status);
        EXPECT_NE(message.find(name), std::string::npos) << message;
    }
    const jali_random own = {};
    EXPECT_STREQ(jali_status_message(keygen(jali_mlkem768_scheme, &own).status), "the random number generator failed");
}

TEST_P(Randomness, SurvivesSignalsAndShortReads) {
    Seeded source;
    int calls = 0;
    const FakeSystem system([&](void* out, size_t size) -> ssize_t {
        if (++calls % 2 == 1) return errno = EINTR, -1;
        size = std::min<size_t>(size, 5);
        source({static_cast<std::uint8_t*>(out), size});
        return static_cast<ssize_t>(size);
    });
    EXPECT_EQ(keygen(scheme(), nullptr).value(), keygen(scheme(), Seeded().random()).value());
}

TEST_P(Randomness, DiffersBetweenAParentAndItsChildren) {
    const auto fingerprint = [] {
        const Blob keys = keygen(scheme(), nullptr).value();
        return std::hash<std::string>()(to_hex(keys));
    };
    std::set<std::size_t> seen = {fingerprint()};
    std::array<int, 2> ends{};
    ASSERT_EQ(pipe(ends.data()), 0);
    for (int child = 0; child < 2; ++child) {
        const pid_t id = fork();
        ASSERT_GE(id, 0);
        std::size_t value = 0;
        if (id == 0) {
            value = fingerprint();
            _exit(write(ends[1], &value, sizeof value) > 0 ? 0 : 1);
        }
        int status = -1;
        waitpid(id, &status, 0);
        ASSERT_EQ(status, 0);
        ASSERT_GT(read(ends[0], &value, sizeof value), 0);
        seen.insert(value);
    }
    seen.insert(fingerprint());
    EXPECT_EQ(seen.size(), 4U);
    for (const int end : ends) close(end);
}

}  // namespace
}  // namespace jali::test
