// Each back end against the portable one. An input is a byte for the scheme and one for the back end. The rest is the
// start of the randomness, the message, and a change to what is sent.
#include "target.hpp"

#include <jali/detail/backends.h>

#include <algorithm>
#include <array>

namespace jali::test {
namespace {

constexpr std::array features = {JALI_BACKENDS};

// The input's bytes, and then seeded ones, so that no sampler waits for ever.
struct Randomness {
    std::span<const std::uint8_t> chosen;
    Seeded rest{0};

    static int fill(void* state, std::uint8_t* out, std::size_t size) {
        auto& self = *static_cast<Randomness*>(state);
        self.rest({out, size});
        const std::size_t taken = std::min(size, self.chosen.size());
        std::copy_n(self.chosen.begin(), taken, out);
        self.chosen = self.chosen.subspan(taken);
        return 0;
    }
};

std::vector<Blob> transcript(const Scheme& scheme, const char* backend, std::span<const std::uint8_t> input) {
    expect(jali_hazmat_set_backend(backend) == JALI_OK);
    Randomness state{input};
    const jali_random random{Randomness::fill, &state};
    Blob pk(scheme.public_key_bytes), sk(scheme.secret_key_bytes);
    expect(jali_hazmat_keygen(&scheme, pk.data(), pk.size(), sk.data(), sk.size(), &random) == JALI_OK);
    // A slow set's keys go through the same kernels as its signatures.
    if (scheme.cost_ms > 10) return {pk, sk};

    AnySecretKey key = AnySecretKey::parse(scheme, sk).value();
    if (input.size() % 2 == 1) key = key.prepared().value();
    const Blob made = message_from(key, input, &random);
    Blob sent(made.begin(), made.end() - static_cast<std::ptrdiff_t>(scheme.shared_secret_bytes));
    for (std::size_t i = 0; i < state.chosen.size(); ++i) sent[i % sent.size()] ^= state.chosen[i];
    if (scheme.kind == JALI_SIGNATURE) {
        return {pk, sk, made, {static_cast<std::uint8_t>(static_cast<bool>(key.public_key().verify(input, sent)))}};
    }
    const Result<SecretBuffer> secret = key.decapsulate(sent);
    return {pk, sk, made, secret ? blob_of(*secret) : Blob()};
}

// The hybrids, which follow drafts, refuse randomness that would give a secret of one repeated byte.
bool may_refuse(const Scheme& scheme, std::span<const std::uint8_t> input) {
    const auto has_run = [&](std::uint8_t byte) { return !std::ranges::search_n(input, 16, byte).empty(); };
    return scheme.standing == JALI_DRAFT && std::ranges::any_of(input, has_run);
}

}  // namespace

std::vector<Blob> seeds() {
    std::vector<Blob> inputs;
    Seeded random;
    for (std::size_t index = 0; index < quick_schemes().size(); ++index) {
        for (const std::size_t size : {std::size_t{66}, std::size_t{301}}) {
            inputs.push_back(random.bytes(size));
            inputs.back()[0] = static_cast<std::uint8_t>(index);
        }
    }
    return inputs;
}

void try_input(std::span<const std::uint8_t> input) {
    if (input.size() < 2) return;
    const Scheme& scheme = *quick_schemes()[input[0] % quick_schemes().size()];
    if (may_refuse(scheme, input)) return;
    const char* backend = features[input[1] % features.size()];
    expect(transcript(scheme, "portable", input.subspan(2)) == transcript(scheme, backend, input.subspan(2)));
}

}  // namespace jali::test
