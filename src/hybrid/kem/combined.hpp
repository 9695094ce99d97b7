// X-Wing (draft-connolly-cfrg-xwing-kem, section 5), and the same construction on NIST's curves
// (draft-irtf-cfrg-concrete-hybrid-kems). The formulas are X-Wing's, in which M marks ML-KEM's half and X the curve's:
// a public key is pk_M || pk_X, a ciphertext is ct_M || ct_X, and a secret key is a seed for both halves.
#pragma once

#include "hybrid/kem/parts.hpp"
#include "hybrid/libcrypto/hkdf.hpp"
#include "symmetric/sponge.hpp"

namespace jali::hybrid {

template <class Tag, const libcrypto::Curve& Curve, const std::string_view& Label>
class Combined {
    using M = MlKemPart<Tag>;
    using Pair = CurvePair<Curve>;
    using Point = In<Pair::point_size>;

public:
    static constexpr size_t public_key_size = M::ek_size + Pair::point_size;
    static constexpr size_t secret_key_size = 32;
    static constexpr size_t seed_size = 32;
    static constexpr size_t ciphertext_size = M::ct_size + Pair::point_size;
    static constexpr size_t shared_secret_size = 32;

private:
    using PublicKey = In<public_key_size>;
    using Ciphertext = In<ciphertext_size>;

    // pk_M, sk_M, and the pair of sk_X and pk_X.
    struct Expanded {
        Bytes<M::ek_size> ek;
        Bytes<M::dk_size> dk;
        Pair pair;
    };

public:
    // GenerateKeyPairDerand (section 5.2).
    static Status generate(Out<public_key_size> pk, Out<32> sk, In<32> seed) {
        copy(sk, seed);
        return check_secret_key(pk, sk);
    }

    static Status check_public_key(PublicKey pk) {
        JALI_TRY(M::check_public_key(pk.template first<M::ek_size>()));
        return Curve.is_montgomery() ? Status() : Curve.check_point(point_of(pk));
    }

    static Status check_secret_key(Out<public_key_size> pk, In<32> sk) {
        JALI_TRY(refuse_wiped(sk, Bytes<32>{}));
        return public_key_of(pk, sk);
    }

    static Status encapsulate(Out<ciphertext_size> ct, Out<32> ss, PublicKey pk, KeyState state, const Random& random) {
        return encapsulate_with(ct, ss, {M::handle(pk, state)}, point_of(pk), random);
    }

    static Status decapsulate(Out<32> ss, Ciphertext ct, In<32> sk, KeyState state) {
        if (state == KeyState::unchecked) JALI_TRY(refuse_wiped(sk, Bytes<32>{}));
        Secret<Expanded> key;
        JALI_TRY(expand(key, sk));
        return decapsulate_with(ss, ct, {M::handle(key.dk, KeyState::checked)}, key.pair);
    }

    // prepare() returns nothing. If it fails, `status` keeps the error, and each later operation returns it.
    struct PublicCache {
        Status status;
        Bytes<public_key_size> pk;
        jali_public_key prepared;
        Bytes<M::facts.public_cache_bytes> room;
    };

    struct SecretCache {
        Status status;
        Expanded key;
        jali_secret_key prepared;
        Bytes<M::facts.secret_cache_bytes> room;
    };

    static void prepare(PublicCache& cache, PublicKey pk) {
        copy(cache.pk, pk);
        cache.prepared = {M::handle(cache.pk, KeyState::checked)};
        cache.status = Status(jali_public_key_prepare(&cache.prepared, cache.room.data(), cache.room.size()));
    }

    static void prepare(SecretCache& cache, In<32> sk) {
        cache.status = expand(cache.key, sk);
        if (!cache.status) return;
        cache.prepared = {M::handle(cache.key.dk, KeyState::checked)};
        cache.status = Status(jali_secret_key_prepare(&cache.prepared, cache.room.data(), cache.room.size()));
    }

    static Status encapsulate(Out<ciphertext_size> ct, Out<32> ss, const PublicCache& cache, const Random& random) {
        JALI_TRY(cache.status);
        return encapsulate_with(ct, ss, cache.prepared, point_of(cache.pk), random);
    }

    static Status decapsulate(Out<32> ss, Ciphertext ct, const SecretCache& cache) {
        JALI_TRY(cache.status);
        return decapsulate_with(ss, ct, cache.prepared, cache.key.pair);
    }

private:
    static Point point_of(In<> bytes) { return bytes.last<Pair::point_size>(); }

    static Status public_key_of(Out<public_key_size> pk, In<32> sk) {
        Secret<Expanded> key;
        JALI_TRY(expand(key, sk));
        copy(pk, key.ek);
        copy(pk.subspan(M::ek_size), key.pair.point);
        return {};
    }

    // expandDecapsulationKey (section 5.2).
    static Status expand(Expanded& key, In<32> sk) {
        // expanded = SHAKE256(sk)
        keccak::SecretSponge expanded(keccak::shake256);
        // pk_M, sk_M = ML-KEM.KeyGen_internal(expanded[0:32], expanded[32:64])
        SecretBytes<64> seed;
        expanded.absorb(sk).squeeze(seed);
        JALI_TRY(M::generate(key.ek, key.dk, seed));
        // sk_X = expanded[64:96], and pk_X = X25519(sk_X, base). A NIST curve reads on until a scalar is in range.
        return key.pair.sample([&](Out<> scalar, int /*attempt*/) {
            expanded.squeeze(scalar);
            return Status();
        });
    }

    // Encapsulate (section 5.4), as EncapsulateDerand with a random eseed.
    static Status encapsulate_with(Out<ciphertext_size> ct, Out<32> ss, const jali_public_key& pk_m, Point pk_x,
                                   const Random& random) {
        SecretBytes<32 + Pair::scalar_size> eseed;
        JALI_TRY(random.fill(eseed));
        // ss_M, ct_M = ML-KEM.Encaps_internal(pk_M, eseed[0:32])
        SecretBytes<32> ss_m;
        JALI_TRY(M::encapsulate(ct.template first<M::ct_size>(), ss_m, pk_m, In<>(eseed).first<32>()));

        // ek_X = eseed[32:], and ct_X = X25519(ek_X, base). A NIST scalar that is out of range is drawn again.
        Secret<Pair> ephemeral;
        JALI_TRY(ephemeral.sample([&](Out<> scalar, int attempt) {
            copy(scalar, In<>(eseed).subspan(32));
            return attempt == 0 ? Status() : random.fill(scalar);
        }));
        copy(ct.subspan(M::ct_size), ephemeral.point);
        // ss_X = X25519(ek_X, pk_X)
        SecretBytes<Pair::scalar_size> ss_x;
        JALI_TRY(allowing_small_order(ephemeral.agree(ss_x, pk_x), ss_x));
        combine(ss, ss_m, ss_x, ephemeral.point, pk_x, libcrypto::ascii(Label));
        return {};
    }

    // Decapsulate (section 5.5), with the expanded key.
    static Status decapsulate_with(Out<32> ss, Ciphertext ct, const jali_secret_key& sk_m, const Pair& pair) {
        // ss_M = ML-KEM.Decaps(sk_M, ct_M)
        SecretBytes<32> ss_m;
        JALI_TRY(M::decapsulate(ss_m, ct.template first<M::ct_size>(), sk_m));
        // ss_X = X25519(sk_X, ct_X)
        SecretBytes<Pair::scalar_size> ss_x;
        JALI_TRY(allowing_small_order(pair.agree_with_sender(ss_x, point_of(ct)), ss_x));
        combine(ss, ss_m, ss_x, point_of(ct), pair.point, libcrypto::ascii(Label));
        return {};
    }

    // X-Wing takes every X25519 point. libcrypto refuses one of small order, for which X25519() is zero by RFC 7748.
    static Status allowing_small_order(Status status, Out<> ss_x) {
        const bool refused = status.error() == Error::invalid_public_key || status.error() == Error::invalid_ciphertext;
        if (!Curve.is_montgomery() || !refused) return status;
        wipe(ss_x.data(), ss_x.size());
        return {};
    }
};

inline constexpr std::string_view xwing_label = R"(\.//^\)";
inline constexpr std::string_view p256_label = "MLKEM768-P256";
inline constexpr std::string_view p384_label = "MLKEM1024-P384";

using XWing = Combined<sets::MlKem768, libcrypto::x25519, xwing_label>;
using MlKem768P256 = Combined<sets::MlKem768, libcrypto::p256, p256_label>;
using MlKem1024P384 = Combined<sets::MlKem1024, libcrypto::p384, p384_label>;

}  // namespace jali::hybrid
