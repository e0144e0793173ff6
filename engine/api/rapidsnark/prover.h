/* The proving calls of rapidsnark's C interface, run by zkgpu. librapidsnark(3) describes them.
 *
 * A call that fails writes one line into `error`, which has room for `error_size` bytes and may be NULL. */
#ifndef ZKGPU_RAPIDSNARK_PROVER_H
#define ZKGPU_RAPIDSNARK_PROVER_H

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

#define PROVER_OK 0
#define PROVER_ERROR 1
#define PROVER_ERROR_SHORT_BUFFER 2
#define PROVER_INVALID_WITNESS_LENGTH 3

/* These three give sizes of buffers that are enough for the JSON of a proof, and of a key's public values. */
void groth16_proof_size(unsigned long long* proof_size);
int groth16_public_size_for_zkey_buf(const void* zkey, unsigned long long zkey_size,
                                     unsigned long long* public_size, char* error,
                                     unsigned long long error_size);
int groth16_public_size_for_zkey_file(const char* zkey_path, unsigned long long* public_size, char* error,
                                      unsigned long long error_size);

/* A prover holds its own copy of its key, and any number of threads may use it at once. */
int groth16_prover_create(void** prover, const void* zkey, unsigned long long zkey_size, char* error,
                          unsigned long long error_size);
int groth16_prover_create_zkey_file(void** prover, const char* zkey_path, char* error,
                                    unsigned long long error_size);
void groth16_prover_destroy(void* prover);

/* The two sizes come in as those of the buffers. They go out as the lengths of the strings or, with
 * PROVER_ERROR_SHORT_BUFFER, as sizes that are enough. A proof that does not verify is PROVER_ERROR. */
int groth16_prover_prove(void* prover, const void* wtns, unsigned long long wtns_size, char* proof,
                         unsigned long long* proof_size, char* public_values, unsigned long long* public_size,
                         char* error, unsigned long long error_size);

/* These two create a prover, prove and destroy it. Its key stays on the device for the next call. */
int groth16_prover(const void* zkey, unsigned long long zkey_size, const void* wtns,
                   unsigned long long wtns_size, char* proof, unsigned long long* proof_size,
                   char* public_values, unsigned long long* public_size, char* error,
                   unsigned long long error_size);
int groth16_prover_zkey_file(const char* zkey_path, const void* wtns, unsigned long long wtns_size,
                             char* proof, unsigned long long* proof_size, char* public_values,
                             unsigned long long* public_size, char* error, unsigned long long error_size);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif
#endif
