#pragma once

// Compiles a function, with all that it calls, a second time for AVX2; the loader picks the one that runs.
#if defined(__x86_64__) && defined(__gnu_linux__) && !defined(__clang__) && !defined(__SANITIZE_ADDRESS__)
#define ZKGPU_VECTORIZED [[gnu::target_clones("avx2", "default"), gnu::flatten]]
#else
#define ZKGPU_VECTORIZED
#endif
