/* zkgpu's proving kernels, in your own process. libzkgpu(3) has whole programs.
 *
 * - Any thread may make any call, and calls on one context take turns. Pointers are borrowed for one call.
 * - Values, trees and keys never change. They keep their context alive, and may be freed in any order.
 * - A call may return once its work is queued. One that fills host memory waits, and reports failures so far.
 * - After fork, the child's calls that use an inherited device fail. Freeing or closing does nothing.
 * - A call that fails sets its output handle to NULL. Freeing NULL does nothing.
 * - An options struct opens with its own size. Zero is every member's default, and NULL all the defaults:
 *
 *     zkgpu_ntt_options lde = {sizeof lde, .blowup = 2, .shift_kind = ZKGPU_SHIFT_GENERATOR};
 *
 * - Elements are little-endian, of 4, 8 or 32 bytes. Those outside values, such as shifts, challenges,
 *   digests and opened rows, are canonical, and are refused unless they are below the prime.
 * - Later versions only add functions, numbers, and last members of the structs that open with a size. */
#ifndef ZKGPU_H
#define ZKGPU_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

/* 1 to 3 mean what the executable's exit statuses do. A context whose device is lost can only be closed. */
typedef int32_t zkgpu_status;
enum { ZKGPU_OK, ZKGPU_CHECK_FAILED, ZKGPU_BAD_INPUT, ZKGPU_SYSTEM, ZKGPU_OUT_OF_MEMORY, ZKGPU_DEVICE_LOST };

/* Returns one line about this thread's last failed call. It lasts until the next one. */
const char* zkgpu_last_error(void);
const char* zkgpu_version(void);

/* Where a member of an options struct holds one of these, 0 asks for the prover's choice, or else the first.
 * A hash has no such first choice, and a shift kind of 0 is no shift. */
enum { ZKGPU_GOLDILOCKS = 1, ZKGPU_BABYBEAR, ZKGPU_KOALABEAR, ZKGPU_BN254_FR, ZKGPU_BLS12_381_FR };
enum { ZKGPU_BN254_G1 = 64, ZKGPU_BN254_G2, ZKGPU_BLS12_381_G1, ZKGPU_BLS12_381_G2 };
enum {
  ZKGPU_POSEIDON2_BN254 = 1,
  ZKGPU_POSEIDON2_BABYBEAR,
  ZKGPU_POSEIDON2_KOALABEAR,
  ZKGPU_TIP5,
  ZKGPU_POSEIDON2_GOLDILOCKS,
  ZKGPU_KECCAK_BABYBEAR,
  ZKGPU_KECCAK_KOALABEAR
};
enum { ZKGPU_NATURAL = 1, ZKGPU_BIT_REVERSED };
enum { ZKGPU_SHIFT_GENERATOR = 1, ZKGPU_SHIFT_NEGACYCLIC, ZKGPU_SHIFT_GIVEN };
enum {
  ZKGPU_RING_MULTIPLY = 1,
  ZKGPU_RING_MULTIPLY_CYCLIC,
  ZKGPU_RING_ADD,
  ZKGPU_RING_SUBTRACT,
  ZKGPU_RING_POINTWISE
};
enum { ZKGPU_DUPLEX_PLAIN = 1, ZKGPU_DUPLEX_LENGTH_TAGGED };
enum { ZKGPU_H_COEFFICIENTS = 1, ZKGPU_H_ODD_COSET };

/* Host memory holds x itself, or x R mod p, where R is 2 to the bits of an element. For an upload,
 * ZKGPU_REDUCE may be added to either form. */
enum { ZKGPU_CANONICAL, ZKGPU_MONTGOMERY, ZKGPU_REDUCE };

/* A Vulkan device. Its strings last until the function that was given it returns. */
typedef struct {
  uint32_t size;  /* of this struct in the library's version */
  uint32_t index; /* as a decimal string, this names the device for zkgpu_open */
  const char *name, *driver;
  const char* type;     /* "discrete", "integrated" or "software" */
  const char* unusable; /* the reason, or NULL where zkgpu can use it */
  uint64_t memory_bytes;
} zkgpu_device;
/* Calls `each` for every Vulkan device, which may be none. The CPU reference is always there besides. */
zkgpu_status zkgpu_list_devices(void (*each)(void* user, const zkgpu_device* device), void* user);

typedef struct zkgpu_context zkgpu_context;
typedef struct {
  uint32_t size;
  uint32_t threads;          /* for work on the host; 0 is one for each core */
  const char* device;        /* auto (NULL), gpu, vulkan, software, cpu, an index or part of a name */
  const char* like;          /* the prover whose conventions are the defaults, such as "plonky3" */
  const char* cache_folder;  /* for compiled shaders; NULL is the user's, and "" none */
  uint64_t max_memory_bytes; /* of the device */
  uint64_t verify;           /* 1 compares each kernel's result with the CPU reference */
  void (*log)(void* user, const char* line); /* must not call zkgpu */
  void* user;
} zkgpu_context_options;
zkgpu_status zkgpu_open(const zkgpu_context_options* options, zkgpu_context** context);
/* The name is "cpu" for the reference, and lasts as long as the context. */
const char* zkgpu_device_name(const zkgpu_context* context);
zkgpu_status zkgpu_wait(zkgpu_context* context);
/* Waits for the work that is queued. */
void zkgpu_close(zkgpu_context* context);

/* A value is a matrix of `rows` by `columns` entries, stored row after row unless `by_columns`. An entry is
 * `degree` adjacent elements of the field `type`. 0 columns and degree 0 stand for 1.
 *
 * Where `type` is a group, the value is one column of affine points: x, y in G1, and x.c0, x.c1, y.c0, y.c1
 * in G2, each of 32 or 48 bytes. Infinity is all zeros. */
typedef struct zkgpu_value zkgpu_value;
typedef struct {
  uint32_t type, by_columns;
  uint64_t rows, columns, degree;
} zkgpu_shape;
/* An element that is not below the prime is refused, unless the form has ZKGPU_REDUCE. Goldilocks, which
 * provers keep unreduced, is always reduced. Points are refused unless they are on their curve. */
zkgpu_status zkgpu_upload(zkgpu_context* context, const zkgpu_shape* shape, uint32_t form, const void* from,
                          size_t bytes, zkgpu_value** value);
zkgpu_status zkgpu_download(const zkgpu_value* value, uint32_t form, void* to, size_t bytes);
/* Writes up to 1024 values of fields one after another, and waits for the device only once. */
zkgpu_status zkgpu_download_all(const zkgpu_value* const* values, size_t count, uint32_t form, void* to,
                                size_t bytes);
/* Copies `count` rows of a field's elements, from row `first` on, to a value of the same layout. */
zkgpu_status zkgpu_row_range(const zkgpu_value* value, uint64_t first, uint64_t count, zkgpu_value** result);
/* Gives the same memory another shape of the same field and size. */
zkgpu_status zkgpu_reshape(const zkgpu_value* value, const zkgpu_shape* shape, zkgpu_value** result);
zkgpu_status zkgpu_value_shape(const zkgpu_value* value, zkgpu_shape* shape);
void zkgpu_value_free(zkgpu_value* value);

/* Transforms each column. With a blowup it interpolates, and evaluates on that many times as many points.
 * That needs a shift kind: for no shift at all, give the shift 1. */
typedef struct {
  uint32_t size, inverse, blowup, shift_kind, in_order, out_order;
  uint64_t padded_rows; /* first pads the coefficients with zeros */
  const void* shift;    /* one element, for ZKGPU_SHIFT_GIVEN */
  const void* root;     /* one element of order 2^k, or NULL */
} zkgpu_ntt_options;
zkgpu_status zkgpu_ntt(const zkgpu_value* input, const zkgpu_ntt_options* options, zkgpu_value** result);

/* A and B hold a polynomial a row, mod x^n + 1 unless the operation is cyclic. B has A's rows, or just one.
 */
typedef struct {
  uint32_t size, operation;
} zkgpu_ring_options;
zkgpu_status zkgpu_ring_mul(const zkgpu_value* a, const zkgpu_value* b, const zkgpu_ring_options* options,
                            zkgpu_value** result);

/* Makes one round of FRI. A row of the codeword is one extension element, and so is the challenge. */
typedef struct {
  uint32_t size, arity, order;
  uint32_t halvings_before; /* since the first domain */
  const void* shift;        /* of the first domain; one element, or NULL */
  const void* root;         /* one element of order 2^k, or NULL */
  const void*
      modulus; /* the extension's monic polynomial without its leading 1, as long as the challenge; or NULL */
} zkgpu_fold_options;
zkgpu_status zkgpu_fri_fold(const zkgpu_value* codeword, const void* challenge, size_t challenge_bytes,
                            const zkgpu_fold_options* options, zkgpu_value** result);

/* The next two open a committed matrix at a point of the extension, for a prover with a transcript of its
 * own. Each column of base elements holds the values of a polynomial p_c on a coset. No point may lie on that
 * coset. */
typedef struct {
  uint32_t size, order;
  uint64_t blowup;   /* the degrees are below rows / blowup, so zkgpu_evaluate reads only that many rows */
  const void* shift; /* one element; NULL is the prover's, which for plonky3 is the generator, or else 1 */
  const void*
      modulus; /* as for a fold, and as long as a point; NULL is the provers' extension of that degree */
} zkgpu_coset_options;
/* The result has a row for each column: the extension element p_c(point). */
zkgpu_status zkgpu_evaluate(const zkgpu_value* matrix, const void* point, size_t point_bytes,
                            const zkgpu_coset_options* options, zkgpu_value** result);

/* All of these are extension elements, of `entry_bytes` each. */
typedef struct {
  uint32_t size, point_count;
  size_t entry_bytes;
  const void* points;
  const void* values; /* by point, then column */
  size_t values_bytes;
  const void* alpha;
  const void* weight; /* NULL is 1 */
} zkgpu_claims;
/* The result has a row for each point x of the coset: the sum, over the claims' points z and in each over the
 * columns, of weight alpha^e (p_c(z) - p_c(x)) / (z - x), where e counts the terms from 0. Unless it is NULL,
 * `codeword` is added. */
zkgpu_status zkgpu_reduce_openings(const zkgpu_value* matrix, const zkgpu_value* codeword,
                                   const zkgpu_claims* claims, const zkgpu_coset_options* options,
                                   zkgpu_value** result);

/* The constraints of an AIR, from the contents of a file that zkgpu-stark-quotient(1) reads. A program
 * belongs to no context. */
typedef struct zkgpu_program zkgpu_program;
typedef struct {
  uint32_t size, field; /* the caller sets the size */
  uint64_t columns, public_values, constraints;
} zkgpu_program_info;
zkgpu_status zkgpu_program_load(const void* json, size_t bytes, zkgpu_program** program);
zkgpu_status zkgpu_program_describe(const zkgpu_program* program, zkgpu_program_info* info);
void zkgpu_program_free(zkgpu_program* program);

/* Give either `alpha` or `weights`. Under alpha the last constraint has the weight 1, and each earlier one
 * alpha times the next one's. */
typedef struct {
  uint32_t size;
  uint32_t degree;             /* of alpha, of each weight, and of the result's entries; 0 is 4 */
  uint64_t blowup;             /* of the matrices; 0 is 2 */
  uint64_t chunks;             /* 0 is as many as the program's degree needs */
  const void* shift;           /* of the matrices' coset; one element, or NULL for the generator */
  const void *alpha, *modulus; /* the modulus is as for a fold */
  const void *weights, *public_values;
  size_t weights_bytes, public_bytes;
} zkgpu_quotient_options;
/* The matrices are low-degree extensions of one height, in bit-reversed order. Their columns, one matrix
 * after another, are the program's. For a trace of n rows, the result has a row for each of the first chunks
 * * n points x of the coset, bit-reversed too: the weighted sum of the constraints at x, over x^n - 1. */
zkgpu_status zkgpu_stark_quotient(const zkgpu_program* program, const zkgpu_value* const* matrices,
                                  size_t count, const zkgpu_quotient_options* options, zkgpu_value** result);

/* Moves each row to the bit reversal of its index, or switches between rows and columns, or does both. */
typedef struct {
  uint32_t size, reverse_rows, switch_layout;
} zkgpu_convert_options;
zkgpu_status zkgpu_convert(const zkgpu_value* input, const zkgpu_convert_options* options,
                           zkgpu_value** result);

/* A prover's own instance of Poseidon2, over goldilocks or a 31-bit field. Where `sbox`, `m4` or `diagonal`
 * is 0 or NULL, it is Plonky3's. */
typedef struct {
  uint32_t size, width, initial_rounds, partial_rounds, final_rounds, sbox;
  const void* round_constants; /* in the order of use: `width` for a full round, and one for a partial one */
  size_t round_constants_bytes;
  const void* m4;       /* the external matrix's block: 16 elements, by rows */
  const void* diagonal; /* `width` elements: the internal matrix is s_i <- diagonal_i s_i + sum(s) */
} zkgpu_poseidon2;

/* Applies a hash's permutation to each row. */
typedef struct {
  uint32_t size, hash;
  const zkgpu_poseidon2* constants;
} zkgpu_permute_options;
zkgpu_status zkgpu_permute(const zkgpu_value* states, const zkgpu_permute_options* options,
                           zkgpu_value** result);

/* Computes Groth16's quotient from the vectors A w, B w and C w. Unless `c` is NULL or `unchecked` is set, a
 * row where a b is not c is a failed check. */
typedef struct {
  uint32_t size, form, out_order, unchecked;
} zkgpu_groth16_h_options;
zkgpu_status zkgpu_groth16_h(const zkgpu_value* a, const zkgpu_value* b, const zkgpu_value* c,
                             const zkgpu_groth16_h_options* options, zkgpu_value** result);

/* Takes a row of scalars for each point. The result has a point for each column: the sum of s_i P_i. */
zkgpu_status zkgpu_msm(const zkgpu_value* points, const zkgpu_value* scalars, zkgpu_value** result);

/* A Groth16 proving key, made from the bytes of snarkjs's .zkey. It stays on the device while there is room.
 */
typedef struct zkgpu_groth16_key zkgpu_groth16_key;
typedef struct {
  uint32_t size, field; /* the caller sets the size */
  uint64_t wires, public_values, proof_bytes;
} zkgpu_groth16_info;
typedef struct {
  uint32_t size;
  uint32_t unchecked;    /* 1 skips verifying the proof, which is safe only under a trusted key */
  const void* blinding;  /* two scalars, for tests alone; NULL draws them from the system */
  uint64_t insecure_key; /* 1 allows a key with no phase 1, under which any witness gives a valid proof */
} zkgpu_groth16_options;
/* A key is refused if its alpha, beta, gamma or delta is infinity or outside its subgroup. The context's log
 * is told of one under which anyone can evidently forge proofs. */
zkgpu_status zkgpu_groth16_load(zkgpu_context* context, const void* zkey, size_t bytes,
                                zkgpu_groth16_key** key);
/* Does the same with a file, of which it keeps a copy. */
zkgpu_status zkgpu_groth16_load_file(zkgpu_context* context, const char* path, zkgpu_groth16_key** key);
/* Returns 1 if the key was loaded from exactly these bytes, and otherwise 0. It compares them all. */
int zkgpu_groth16_matches(const zkgpu_groth16_key* key, const void* zkey, size_t bytes);
zkgpu_status zkgpu_groth16_describe(const zkgpu_groth16_key* key, zkgpu_groth16_info* info);
/* The witness is an element for each wire, in host memory, so that no copy of it outlives the call. The proof
 * is the points A, B and C. One that does not verify is a failed check, and is not written. */
zkgpu_status zkgpu_groth16_prove(const zkgpu_groth16_key* key, const void* witness, size_t witness_bytes,
                                 const zkgpu_groth16_options* options, void* proof, size_t proof_bytes);
/* Takes the bytes of a .wtns file, and gives the contents of snarkjs's proof.json and public.json, each to be
 * freed with zkgpu_text_free. In both calls, one thread's proof is verified while the next thread's runs. */
zkgpu_status zkgpu_groth16_prove_json(const zkgpu_groth16_key* key, const void* wtns, size_t wtns_bytes,
                                      const zkgpu_groth16_options* options, char** proof_json,
                                      char** public_json);
void zkgpu_text_free(char* text);
void zkgpu_groth16_free(zkgpu_groth16_key* key);

typedef struct {
  uint32_t size;
  uint32_t insecure_key; /* 1 allows a key under which anyone can forge proofs */
  uint32_t ethereum;     /* 1 says that a proof's bare coordinates are big-endian, with c1 before c0 */
} zkgpu_verify_options;
/* Verifies on the host, and needs no context. Each of the three is the contents of a file that
 * zkgpu-groth16-verify(1) reads, so the proof may come from either call above. An invalid proof is a failed
 * check, and only ZKGPU_OK means that it is valid. */
zkgpu_status zkgpu_groth16_verify(const void* key, size_t key_bytes, const void* public_values,
                                  size_t public_bytes, const void* proof, size_t proof_bytes,
                                  const zkgpu_verify_options* options);

/* A Merkle tree keeps its matrices, so it can be opened once the transcript has chosen the indices. Several
 * matrices need one of Plonky3's hashes, and each height is the tallest one halved some number of times,
 * rounding up. A digest of Keccak is four 64-bit words. */
typedef struct zkgpu_tree zkgpu_tree;
typedef struct {
  uint32_t size, hash, rows_are_digests, log_rows_per_leaf, cap_height;
  uint32_t reserved;                    /* must be 0 */
  const zkgpu_poseidon2* constants;     /* takes the place of the hash's permutation */
  const zkgpu_poseidon2* row_constants; /* of width 24, hashes the rows */
} zkgpu_tree_options;
typedef struct {
  size_t cap_bytes;              /* of the root, or of 2^cap_height digests */
  size_t rows_bytes, path_bytes; /* for one index */
} zkgpu_tree_sizes;
zkgpu_status zkgpu_commit(const zkgpu_value* const* matrices, size_t count, const zkgpu_tree_options* options,
                          zkgpu_tree** tree);
zkgpu_status zkgpu_tree_measure(const zkgpu_tree* tree, zkgpu_tree_sizes* sizes);
zkgpu_status zkgpu_tree_cap(const zkgpu_tree* tree, void* cap, size_t bytes);
/* Writes, index after index, the leaf's rows or one of each matrix to `rows`, and its siblings from the
 * leaves up to `paths`. */
zkgpu_status zkgpu_tree_open(const zkgpu_tree* tree, const uint64_t* indices, size_t count, void* rows,
                             size_t rows_bytes, void* paths, size_t paths_bytes);
/* Queries can share their siblings. Those that no opened leaf leads to are then listed once, layer by layer
 * from the leaves. In a layer Plonky3 lists them by rising index, and Triton VM by falling index. */
enum { ZKGPU_FULL_PATHS, ZKGPU_SHARED_RISING, ZKGPU_SHARED_FALLING };
typedef struct {
  const zkgpu_tree* tree;
  const uint64_t* indices;
  size_t count;
  void *rows, *siblings; /* as for zkgpu_tree_open, so `siblings` has room for whole paths */
  size_t rows_bytes, siblings_bytes;
  size_t siblings_written; /* the call sets this, in bytes */
} zkgpu_query;
/* Opens several trees of one context, and waits for the device only once. */
zkgpu_status zkgpu_tree_open_all(zkgpu_query* queries, size_t count, uint32_t siblings);
void zkgpu_tree_free(zkgpu_tree* tree);

/* The transcript stays the caller's. This is its sponge, of whose state the first `absorbed` words are new,
 * and the elements that it has observed since. With no state it is the zero sponge. Keccak's state is the
 * bytes of its challenger's input, a multiple of 4. */
typedef struct {
  uint32_t size, hash, duplex, absorbed;
  const void *state, *pending;
  size_t state_bytes, pending_bytes;
  const zkgpu_poseidon2* constants; /* of the hash's width, or of 24 */
} zkgpu_sponge;
/* Finds the smallest witness after which a sample has `bits` low zeros. */
zkgpu_status zkgpu_grind(zkgpu_context* context, const zkgpu_sponge* sponge, uint32_t bits,
                         uint64_t* witness);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif
#endif
