#include "fortran.h"

#define GEMM(f, H, T, R)                                                                                            \
  extern "C" void f(Letter of_a, Letter of_b, Int m, Int n, Int k, T* alpha, T* a, Int lda, T* b, Int ldb, T* beta, \
                    T* c, Int ldc) {                                                                                \
    CALL(H, operation(of_a), operation(of_b), m, n, k, alpha, MATRIX(a, of_a == 'N' ? k : m),                       \
         MATRIX(b, of_b == 'N' ? n : k), beta, MATRIX(c, n));                                                       \
  }
ALL(GEMM, gemm)

#define SYMM(f, H, T, R)                                                                                            \
  extern "C" void f(Letter from, Letter uplo, Int m, Int n, T* alpha, T* a, Int lda, T* b, Int ldb, T* beta, T* c,  \
                    Int ldc) {                                                                                      \
    CALL(H, side(from), fill(uplo), m, n, alpha, MATRIX(a, from == 'L' ? m : n), MATRIX(b, n), beta, MATRIX(c, n)); \
  }
ALL(SYMM, symm)
COMPLEX(SYMM, hemm)

#define SYRK(f, H, T, R)                                                                                        \
  extern "C" void f(Letter uplo, Letter trans, Int n, Int k, T* alpha, T* a, Int lda, T* beta, T* c, Int ldc) { \
    CALL(H, fill(uplo), operation(trans), n, k, alpha, MATRIX(a, trans == 'N' ? k : n), beta, MATRIX(c, n));    \
  }
ALL(SYRK, syrk)

#define SYR2K(f, H, T, R)                                                                                           \
  extern "C" void f(Letter uplo, Letter trans, Int n, Int k, T* alpha, T* a, Int lda, T* b, Int ldb, T* beta, T* c, \
                    Int ldc) {                                                                                      \
    CALL(H, fill(uplo), operation(trans), n, k, alpha, MATRIX(a, trans == 'N' ? k : n),                             \
         MATRIX(b, trans == 'N' ? k : n), beta, MATRIX(c, n));                                                      \
  }
ALL(SYR2K, syr2k)

#define HERK(f, H, T, R)                                                                                        \
  extern "C" void f(Letter uplo, Letter trans, Int n, Int k, R* alpha, T* a, Int lda, R* beta, T* c, Int ldc) { \
    CALL(H, fill(uplo), operation(trans), n, k, alpha, MATRIX(a, trans == 'N' ? k : n), beta, MATRIX(c, n));    \
  }
COMPLEX(HERK, herk)

#define HER2K(f, H, T, R)                                                                                           \
  extern "C" void f(Letter uplo, Letter trans, Int n, Int k, T* alpha, T* a, Int lda, T* b, Int ldb, R* beta, T* c, \
                    Int ldc) {                                                                                      \
    CALL(H, fill(uplo), operation(trans), n, k, alpha, MATRIX(a, trans == 'N' ? k : n),                             \
         MATRIX(b, trans == 'N' ? k : n), beta, MATRIX(c, n));                                                      \
  }
COMPLEX(HER2K, her2k)

#define TRSM(f, H, T, R)                                                                                              \
  extern "C" void f(Letter from, Letter uplo, Letter trans, Letter diag, Int m, Int n, T* alpha, T* a, Int lda, T* b, \
                    Int ldb) {                                                                                        \
    CALL(H, side(from), fill(uplo), operation(trans), diagonal(diag), m, n, alpha, MATRIX(a, from == 'L' ? m : n),    \
         MATRIX(b, n));                                                                                               \
  }
ALL(TRSM, trsm)

// hipBLAS's has a separate result, which may be its input.
#define TRMM(f, H, T, R)                                                                                              \
  extern "C" void f(Letter from, Letter uplo, Letter trans, Letter diag, Int m, Int n, T* alpha, T* a, Int lda, T* b, \
                    Int ldb) {                                                                                        \
    const Staged both(b, ldb * n);                                                                                    \
    CALL(H, side(from), fill(uplo), operation(trans), diagonal(diag), m, n, alpha, MATRIX(a, from == 'L' ? m : n),    \
         both, ldb, both, ldb);                                                                                       \
  }
ALL(TRMM, trmm)
