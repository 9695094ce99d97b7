// The traditional halves of the composites, in the encodings that both drafts give under "Serialization".
//
// Each has sizes, `generate`, `check_public_key` and `check_secret_key`, which also writes the public key. Whatever is
// random comes from 64 bytes of `coins`. A signature scheme adds `sign` and `verify`. A KEM adds `encapsulate`, and
// `decapsulate`, which also writes the public key, since the combiner needs it.
#pragma once

#include "hybrid/composite/ecdsa.hpp"
#include "hybrid/kem/parts.hpp"
#include "hybrid/libcrypto/keys.hpp"
#include "hybrid/libcrypto/rsa.hpp"

#include <openssl/objects.h>

namespace jali::hybrid {

using Coins = In<64>;

// ---- Keys ----

template <size_t Bits>
struct RsaKeys {
    static constexpr libcrypto::Rsa rsa{Bits / 8};
    static constexpr size_t public_key_size = rsa.public_key_size();
    static constexpr size_t secret_key_size = rsa.max_secret_key_size();
    // Each byte that a key is shorter is about 256 times less likely.
    static constexpr size_t min_secret_key_size = secret_key_size - 32;

    static Status generate(Out<> pk, Out<> sk, Coins coins) { return rsa.generate(pk, sk, coins); }
    static Status check_public_key(In<> pk) { return rsa.check_public_key(pk); }

    static Status check_secret_key(Out<> pk, In<> sk) {
        JALI_TRY(rsa.check_secret_key(sk));
        return rsa.public_key_of(pk, sk);
    }
};

// X25519, X448, Ed25519 or Ed448, for which any bytes are a secret key.
template <int Nid, size_t Size>
struct RawKeys {
    static constexpr size_t public_key_size = Size;
    static constexpr size_t secret_key_size = Size;
    static constexpr size_t min_secret_key_size = Size;

    static Status generate(Out<> pk, Out<> sk, Coins coins) {
        copy(sk, coins.first<Size>());
        // Only a broken generator gives a key that looks wiped, and it could not be loaded again.
        if (!refuse_wiped(sk, Bytes<Size>{})) return Error::random_failed;
        return public_key_of(pk, sk);
    }

    static Status check_secret_key(Out<> pk, In<> sk) {
        JALI_TRY(refuse_wiped(sk, Bytes<Size>{}));
        return public_key_of(pk, sk);
    }

    static In<> scalar_of(In<> sk) { return sk; }

private:
    static Status public_key_of(Out<> pk, In<> sk) {
        const libcrypto::QuietErrors quiet;
        return libcrypto::raw_public_key(OBJ_nid2sn(Nid), pk, sk);
    }
};

// A public key is an uncompressed point. A secret key is an ECPrivateKey (RFC 5915) that names its curve and has no
// public key, so all of it but the scalar is fixed. `Oid` is the contents of the curve's OID.
template <const libcrypto::Curve& Curve, uint8_t... Oid>
class EcKeys {
    static constexpr uint8_t oid_size = sizeof...(Oid);
    // SEQUENCE { INTEGER 1, OCTET STRING scalar, [0] { OID } }
    static constexpr Bytes<7> head = {
        0x30, 9 + Curve.scalar_size + oid_size, 0x02, 0x01, 0x01, 0x04, Curve.scalar_size};
    static constexpr Bytes<4 + oid_size> tail = {0xa0, 2 + oid_size, 0x06, oid_size, Oid...};

public:
    static constexpr const libcrypto::Curve& curve = Curve;
    static constexpr size_t public_key_size = Curve.point_size;
    static constexpr size_t secret_key_size = head.size() + Curve.scalar_size + tail.size();
    static constexpr size_t min_secret_key_size = secret_key_size;

    static Status generate(Out<> pk, Out<> sk, Coins coins) {
        copy(sk, head);
        JALI_TRY(derive_scalar(Curve, sk.subspan(head.size(), Curve.scalar_size), coins));
        copy(sk.last(tail.size()), tail);
        return Curve.public_key(pk, scalar_of(sk));
    }

    static Status check_public_key(In<> pk) { return Curve.check_point(pk); }

    static Status check_secret_key(Out<> pk, In<> sk) {
        const ct::Mask is_framed = ct::equal(sk.first(head.size()), head) & ct::equal(sk.last(tail.size()), tail);
        if (!is_framed.declassified("a malformed key is refused")) return Error::invalid_secret_key;
        return Curve.public_key(pk, scalar_of(sk));
    }

    static In<> scalar_of(In<> sk) { return sk.subspan(head.size(), Curve.scalar_size); }
};

template <const libcrypto::Curve& Curve>
struct MontgomeryKeys : RawKeys<Curve.nid, Curve.scalar_size> {
    static constexpr const libcrypto::Curve& curve = Curve;
    static Status check_public_key(In<> pk) { return Curve.check_point(pk); }
};

using P256 = EcKeys<libcrypto::p256, 0x2a, 0x86, 0x48, 0xce, 0x3d, 3, 1, 7>;              // 1.2.840.10045.3.1.7
using P384 = EcKeys<libcrypto::p384, 0x2b, 0x81, 0x04, 0, 34>;                            // 1.3.132.0.34
using P521 = EcKeys<libcrypto::p521, 0x2b, 0x81, 0x04, 0, 35>;                            // 1.3.132.0.35
using BrainpoolP256 = EcKeys<libcrypto::brainpool_p256, 0x2b, 36, 3, 3, 2, 8, 1, 1, 7>;   // 1.3.36.3.3.2.8.1.1.7
using BrainpoolP384 = EcKeys<libcrypto::brainpool_p384, 0x2b, 36, 3, 3, 2, 8, 1, 1, 11>;  // 1.3.36.3.3.2.8.1.1.11
using X25519 = MontgomeryKeys<libcrypto::x25519>;
using X448 = MontgomeryKeys<libcrypto::x448>;

// ---- Signatures. `sign` gets room for the longest, and shortens `size` if it uses less. ----

template <size_t Bits, libcrypto::Padding Padding>
struct RsaSignature : RsaKeys<Bits> {
    static constexpr size_t signature_size = Bits / 8;
    static constexpr jali_prehash hash = Bits == 4096 ? JALI_PREHASH_SHA384 : JALI_PREHASH_SHA256;

    static Status sign(Out<> sig, size_t& /*size*/, In<> message, In<> sk, KeyState state, Coins coins) {
        if (state == KeyState::unchecked) JALI_TRY(RsaKeys<Bits>::rsa.check_secret_key(sk));
        return RsaKeys<Bits>::rsa.sign(Padding, hash, sig, message, sk, coins);
    }

    static Status verify(In<> sig, In<> message, In<> pk) {
        return RsaKeys<Bits>::rsa.verify(Padding, hash, sig, message, pk);
    }
};

template <size_t Bits>
using RsaPss = RsaSignature<Bits, libcrypto::Padding::pss>;
template <size_t Bits>
using RsaPkcs15 = RsaSignature<Bits, libcrypto::Padding::pkcs1_v1_5>;

template <class Keys>
struct Ecdsa : Keys {
    static constexpr size_t size_of_n = Keys::curve.scalar_size;
    // SEQUENCE { INTEGER r, INTEGER s }. Each may need a byte for its sign, except on P-521, whose length takes one
    // more.
    static constexpr size_t signature_size = (2 * size_of_n) + (size_of_n == 66 ? 7 : 8);
    static constexpr jali_prehash hash = size_of_n == 32   ? JALI_PREHASH_SHA256
                                         : size_of_n == 48 ? JALI_PREHASH_SHA384
                                                           : JALI_PREHASH_SHA512;

    static Status sign(Out<> sig, size_t& size, In<> message, In<> sk, KeyState state, Coins coins) {
        Bytes<Keys::public_key_size> pk;
        if (state == KeyState::unchecked) JALI_TRY(Keys::check_secret_key(pk, sk));
        return sign_with_ecdsa(Keys::curve, hash, sig, size, message, Keys::scalar_of(sk), coins);
    }

    static Status verify(In<> sig, In<> message, In<> pk) {
        return Keys::curve.verify(jali_prehash_name(hash), sig, message, pk);
    }
};

// RFC 8032, with no context of its own.
template <int Nid, size_t Size>
struct EdDsa : RawKeys<Nid, Size> {
    static constexpr size_t signature_size = 2 * Size;

    // libcrypto decodes the point only when it verifies.
    static Status check_public_key(In<> /*pk*/) { return {}; }

    static Status sign(Out<> sig, size_t& /*size*/, In<> message, In<> sk, KeyState state, Coins /*coins*/) {
        if (state == KeyState::unchecked) JALI_TRY(refuse_wiped(sk, Bytes<Size>{}));
        const libcrypto::QuietErrors quiet;
        return libcrypto::sign(libcrypto::raw_key(OBJ_nid2sn(Nid), sk, {}), nullptr, sig, message);
    }

    static Status verify(In<> sig, In<> message, In<> pk) {
        const libcrypto::QuietErrors quiet;
        return libcrypto::verify(libcrypto::raw_key(OBJ_nid2sn(Nid), {}, pk), nullptr, sig, message);
    }
};

using Ed25519 = EdDsa<NID_ED25519, 32>;
using Ed448 = EdDsa<NID_ED448, 57>;

// ---- KEMs ----

// RSAOAEPKEM (the KEM draft, "Promotion of RSA-OAEP into a KEM").
template <size_t Bits>
struct RsaOaep : RsaKeys<Bits> {
    static constexpr size_t ciphertext_size = Bits / 8;
    static constexpr size_t shared_secret_size = 32;

    // shared_secret = SecureRandom(32), and enc = RSAES-OAEP-ENCRYPT(pkR, shared_secret)
    static Status encapsulate(Out<> enc, Out<32> ss, In<> pk, Coins coins) {
        copy(ss, coins.first<32>());
        return RsaKeys<Bits>::rsa.encrypt(enc, ss, pk, coins.last<32>());
    }

    // shared_secret = RSAES-OAEP-DECRYPT(skR, enc)
    static Status decapsulate(Out<32> ss, Out<> pk, In<> enc, In<> sk) {
        JALI_TRY(RsaKeys<Bits>::rsa.public_key_of(pk, sk));
        return RsaKeys<Bits>::rsa.decrypt(ss, enc, sk);
    }
};

// DHKEM (the KEM draft, "Promotion of ECDH into a KEM"), which unlike RFC 9180's does not hash the secret.
template <class Keys>
struct Dh : Keys {
    static constexpr size_t ciphertext_size = Keys::public_key_size;
    static constexpr size_t shared_secret_size = Keys::curve.scalar_size;

    // (skE, pkE) = GenerateKeyPair(), ss = DH(skE, pkR), and ct = pkE
    static Status encapsulate(Out<> ct, Out<> ss, In<> pk, Coins coins) {
        SecretBytes<Keys::secret_key_size> ephemeral;
        JALI_TRY(Keys::generate(ct, ephemeral, coins));
        return Keys::curve.agree(ss, Keys::scalar_of(ephemeral), ct, pk);
    }

    // ss = DH(skR, ct)
    static Status decapsulate(Out<> ss, Out<> pk, In<> ct, In<> sk) {
        JALI_TRY(Keys::check_secret_key(pk, sk));
        return blaming_the_ciphertext(Keys::curve.agree(ss, Keys::scalar_of(sk), pk, ct));
    }
};

}  // namespace jali::hybrid
