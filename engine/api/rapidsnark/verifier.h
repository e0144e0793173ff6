/* The verifying call of rapidsnark's C interface, run by zkgpu. librapidsnark(3) describes it. */
#ifndef ZKGPU_RAPIDSNARK_VERIFIER_H
#define ZKGPU_RAPIDSNARK_VERIFIER_H

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

#define VERIFIER_VALID_PROOF 0
#define VERIFIER_INVALID_PROOF 1
#define VERIFIER_ERROR 2

/* Takes three strings of JSON. Unless the proof is valid, it writes the reason into `error`, which has room
 * for `error_size` bytes and may be NULL. */
int groth16_verify(const char* proof, const char* public_values, const char* verification_key, char* error,
                   unsigned long error_size);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif
#endif
