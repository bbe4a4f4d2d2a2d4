#include "fortran.h"

#define GEMV(f, H, T, R)                                                                                            \
  extern "C" void f(Letter trans, Int m, Int n, T* alpha, T* a, Int lda, T* x, Int incx, T* beta, T* y, Int incy) { \
    CALL(H, operation(trans), m, n, alpha, MATRIX(a, n), VECTOR(x, trans == 'N' ? n : m), beta,                     \
         VECTOR(y, trans == 'N' ? m : n));                                                                          \
  }
ALL(GEMV, gemv)

#define GBMV(f, H, T, R)                                                                                          \
  extern "C" void f(Letter trans, Int m, Int n, Int kl, Int ku, T* alpha, T* a, Int lda, T* x, Int incx, T* beta, \
                    T* y, Int incy) {                                                                             \
    CALL(H, operation(trans), m, n, kl, ku, alpha, MATRIX(a, n), VECTOR(x, trans == 'N' ? n : m), beta,           \
         VECTOR(y, trans == 'N' ? m : n));                                                                        \
  }
ALL(GBMV, gbmv)

#define SYMV(f, H, T, R)                                                                                    \
  extern "C" void f(Letter uplo, Int n, T* alpha, T* a, Int lda, T* x, Int incx, T* beta, T* y, Int incy) { \
    CALL(H, fill(uplo), n, alpha, MATRIX(a, n), VECTOR(x, n), beta, VECTOR(y, n));                          \
  }
REAL(SYMV, symv)
COMPLEX(SYMV, hemv)

#define SBMV(f, H, T, R)                                                                                           \
  extern "C" void f(Letter uplo, Int n, Int k, T* alpha, T* a, Int lda, T* x, Int incx, T* beta, T* y, Int incy) { \
    CALL(H, fill(uplo), n, k, alpha, MATRIX(a, n), VECTOR(x, n), beta, VECTOR(y, n));                              \
  }
REAL(SBMV, sbmv)
COMPLEX(SBMV, hbmv)

#define SPMV(f, H, T, R)                                                                           \
  extern "C" void f(Letter uplo, Int n, T* alpha, T* a, T* x, Int incx, T* beta, T* y, Int incy) { \
    CALL(H, fill(uplo), n, alpha, PACKED(a), VECTOR(x, n), beta, VECTOR(y, n));                    \
  }
REAL(SPMV, spmv)
COMPLEX(SPMV, hpmv)

#define TRIANGLE(f, H, T, R)                                                                        \
  extern "C" void f(Letter uplo, Letter trans, Letter diag, Int n, T* a, Int lda, T* x, Int incx) { \
    CALL(H, fill(uplo), operation(trans), diagonal(diag), n, MATRIX(a, n), VECTOR(x, n));           \
  }
ALL(TRIANGLE, trmv)
ALL(TRIANGLE, trsv)

#define BANDED_TRIANGLE(f, H, T, R)                                                                        \
  extern "C" void f(Letter uplo, Letter trans, Letter diag, Int n, Int k, T* a, Int lda, T* x, Int incx) { \
    CALL(H, fill(uplo), operation(trans), diagonal(diag), n, k, MATRIX(a, n), VECTOR(x, n));               \
  }
ALL(BANDED_TRIANGLE, tbmv)
ALL(BANDED_TRIANGLE, tbsv)

#define PACKED_TRIANGLE(f, H, T, R)                                                        \
  extern "C" void f(Letter uplo, Letter trans, Letter diag, Int n, T* a, T* x, Int incx) { \
    CALL(H, fill(uplo), operation(trans), diagonal(diag), n, PACKED(a), VECTOR(x, n));     \
  }
ALL(PACKED_TRIANGLE, tpmv)
ALL(PACKED_TRIANGLE, tpsv)

#define GER(f, H, T, R)                                                                      \
  extern "C" void f(Int m, Int n, T* alpha, T* x, Int incx, T* y, Int incy, T* a, Int lda) { \
    CALL(H, m, n, alpha, VECTOR(x, m), VECTOR(y, n), MATRIX(a, n));                          \
  }
REAL(GER, ger)
COMPLEX(GER, geru)
COMPLEX(GER, gerc)

#define SYR(f, H, T, R)                                                            \
  extern "C" void f(Letter uplo, Int n, R* alpha, T* x, Int incx, T* a, Int lda) { \
    CALL(H, fill(uplo), n, alpha, VECTOR(x, n), MATRIX(a, n));                     \
  }
REAL(SYR, syr)
COMPLEX(SYR, her)

#define SPR(f, H, T, R)                                                   \
  extern "C" void f(Letter uplo, Int n, R* alpha, T* x, Int incx, T* a) { \
    CALL(H, fill(uplo), n, alpha, VECTOR(x, n), PACKED(a));               \
  }
REAL(SPR, spr)
COMPLEX(SPR, hpr)

#define SYR2(f, H, T, R)                                                                           \
  extern "C" void f(Letter uplo, Int n, T* alpha, T* x, Int incx, T* y, Int incy, T* a, Int lda) { \
    CALL(H, fill(uplo), n, alpha, VECTOR(x, n), VECTOR(y, n), MATRIX(a, n));                       \
  }
REAL(SYR2, syr2)
COMPLEX(SYR2, her2)

#define SPR2(f, H, T, R)                                                                  \
  extern "C" void f(Letter uplo, Int n, T* alpha, T* x, Int incx, T* y, Int incy, T* a) { \
    CALL(H, fill(uplo), n, alpha, VECTOR(x, n), VECTOR(y, n), PACKED(a));                 \
  }
REAL(SPR2, spr2)
COMPLEX(SPR2, hpr2)
