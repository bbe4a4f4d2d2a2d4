// A stand-in for libcublas.so.12 that prints its calls. The tests' matrices hold their own numbers in their first bytes.
#include <stdio.h>
#include <stdlib.h>

extern int is_capturing;
static int only_handle, was_rehearsed;

static int number(const void* matrix) { return *(const int*)matrix; }
static int first(const void* const* table) { return number(table[0]); }

int cublasCreate_v2(void** handle) { return *handle = &only_handle, 0; }
int cublasSetMathMode(void* handle, int mode) { return printf("math %d\n", mode), 0; }
int cublasSetStream_v2(void* handle, void* stream) { return 0; }

// What a stream captures does not run, so it is not printed.
#define printf(...) (is_capturing ? 0 : printf(__VA_ARGS__))

static int finish(const float* alpha, const float* beta) {
  printf(" scalars %g %g\n", *alpha, *beta);
  // Each of the tests' calls is the first of its kind.
  if (!is_capturing && !was_rehearsed) puts("That call was not rehearsed.");
  was_rehearsed = is_capturing;
  const char* status = getenv(is_capturing ? "REHEARSAL_STATUS" : "CUBLAS_STATUS");
  return status ? atoi(status) : 0;
}

#define GEMM_START void* handle, int op_a, int op_b, int m, int n, int k, const void* alpha
#define MATRIX(x) void* x, int x##_type, int ld##x
#define PRINT_GEMM(name, id)                                                                                         \
  printf(name " ops %d %d size %d %d %d matrices %d %d %d types %d %d %d lds %d %d %d compute %d algo %d", op_a, op_b, m, n, \
         k, id(a), id(b), id(c), a_type, b_type, c_type, lda, ldb, ldc, compute, algo)

int cublasGemmEx(GEMM_START, MATRIX(a), MATRIX(b), const void* beta, MATRIX(c), int compute, int algo) {
  PRINT_GEMM("gemm", number);
  return finish(alpha, beta);
}

int cublasGemmBatchedEx(GEMM_START, MATRIX(a), MATRIX(b), const void* beta, MATRIX(c), int count, int compute, int algo) {
  PRINT_GEMM("batched", first), printf(" count %d", count);
  return finish(alpha, beta);
}

int cublasGemmStridedBatchedEx(GEMM_START, MATRIX(a), long a_stride, MATRIX(b), long b_stride, const void* beta, MATRIX(c),
                               long c_stride, int count, int compute, int algo) {
  PRINT_GEMM("strided", number), printf(" strides %ld %ld %ld count %d", a_stride, b_stride, c_stride, count);
  return finish(alpha, beta);
}

#define SYMM(name)                                                                                                   \
  int cublas##name##_v2(void* handle, int side, int uplo, int m, int n, void* alpha, void* a, int lda, void* b, int ldb, \
                        void* beta, void* c, int ldc) {                                                              \
    printf(#name " options %d %d size %d %d matrices %d %d %d lds %d %d %d", side, uplo, m, n, number(a), number(b), \
           number(c), lda, ldb, ldc);                                                                                \
    return finish(alpha, beta);                                                                                      \
  }
#define SYRK(name)                                                                                                   \
  int cublas##name##_v2(void* handle, int uplo, int op, int n, int k, void* alpha, void* a, int lda, void* beta, void* c, \
                        int ldc) {                                                                                   \
    printf(#name " options %d %d size %d %d matrices %d %d lds %d %d", uplo, op, n, k, number(a), number(c), lda, ldc); \
    return finish(alpha, beta);                                                                                      \
  }
#define TRIANGLE void* handle, int side, int uplo, int op, int diag, int m, int n, void* alpha, void* a, int lda, void* b, int ldb
#define PRINT_TRIANGLE(name, id) \
  printf(name " options %d %d %d %d size %d %d matrices %d %d lds %d %d", side, uplo, op, diag, m, n, id(a), id(b), lda, ldb)
#define ALL_OF(letter)                                                                                               \
  SYMM(letter##symm)                                                                                                 \
  SYRK(letter##syrk)                                                                                                 \
  int cublas##letter##trmm_v2(TRIANGLE, void* c, int ldc) {                                                          \
    return PRINT_TRIANGLE(#letter "trmm", number), printf(" to %d %d", number(c), ldc), finish(alpha, alpha);        \
  }                                                                                                                  \
  int cublas##letter##trsm_v2(TRIANGLE) { return PRINT_TRIANGLE(#letter "trsm", number), finish(alpha, alpha); }     \
  int cublas##letter##trsmBatched(TRIANGLE, int count) {                                                             \
    return PRINT_TRIANGLE(#letter "trsmBatched", first), printf(" count %d", count), finish(alpha, alpha);           \
  }

ALL_OF(S) ALL_OF(D) ALL_OF(C) ALL_OF(Z)
SYMM(Chemm) SYMM(Zhemm) SYRK(Cherk) SYRK(Zherk)
