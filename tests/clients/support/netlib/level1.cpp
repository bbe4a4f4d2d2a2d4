#include "fortran.h"

#define AXPY(f, H, T, R) \
  extern "C" void f(Int n, T* alpha, T* x, Int incx, T* y, Int incy) { CALL(H, n, alpha, VECTOR(x, n), VECTOR(y, n)); }
ALL(AXPY, axpy)

#define MOVE(f, H, T, R) \
  extern "C" void f(Int n, T* x, Int incx, T* y, Int incy) { CALL(H, n, VECTOR(x, n), VECTOR(y, n)); }
ALL(MOVE, copy)
ALL(MOVE, swap)

#define SCAL_BY(f, H, T, A) \
  extern "C" void f(Int n, A* alpha, T* x, Int incx) { CALL(H, n, alpha, VECTOR(x, n)); }
#define SCAL(f, H, T, R) SCAL_BY(f, H, T, T)
ALL(SCAL, scal)
SCAL_BY(csscal_, Csscal, hipComplex, float)
SCAL_BY(zdscal_, Zdscal, hipDoubleComplex, double)

#define DOT_AS(f, H, T, Result)                                           \
  extern "C" Result f(Int n, T* x, Int incx, T* y, Int incy) {            \
    Result result;                                                        \
    CALL(H, n, VECTOR(x, n), VECTOR(y, n), reinterpret_cast<T*>(&result)); \
    return result;                                                        \
  }
#define COMPLEX_DOT(f, H, T, R) DOT_AS(f, H, T, __complex__ R)
REAL(DOT_AS, dot)
COMPLEX(COMPLEX_DOT, dotu)
COMPLEX(COMPLEX_DOT, dotc)

extern "C" double dsdot_(Int n, float* x, Int incx, float* y, Int incy) {
  const auto span = [&](int increment) { return n > 0 ? 1 + (n - 1) * std::abs(increment) : 0; };
  const Staged first(x, span(incx));
  const Staged second(y, span(incy));
  double result;
  CALL(DotEx, n, first, HIP_R_32F, incx, second, HIP_R_32F, incy, &result, HIP_R_64F, HIP_R_64F);
  return result;
}

extern "C" float sdsdot_(Int n, const float& start, float* x, Int incx, float* y, Int incy) {
  return start + dsdot_(n, x, incx, y, incy);
}

#define REDUCE(f, H, T, Result)                \
  extern "C" Result f(Int n, T* x, Int incx) { \
    Result result;                             \
    CALL(H, n, VECTOR(x, n), &result);         \
    return result;                             \
  }
REAL(REDUCE, asum)
REAL(REDUCE, nrm2)
REDUCE(scasum_, Scasum, hipComplex, float)
REDUCE(scnrm2_, Scnrm2, hipComplex, float)
REDUCE(dzasum_, Dzasum, hipDoubleComplex, double)
REDUCE(dznrm2_, Dznrm2, hipDoubleComplex, double)
REDUCE(isamax_, Isamax, float, int)
REDUCE(idamax_, Idamax, double, int)
REDUCE(icamax_, Icamax, hipComplex, int)
REDUCE(izamax_, Izamax, hipDoubleComplex, int)

#define ROT(f, H, T, R) \
  extern "C" void f(Int n, T* x, Int incx, T* y, Int incy, T* c, T* s) { CALL(H, n, VECTOR(x, n), VECTOR(y, n), c, s); }
REAL(ROT, rot)

#define ROTM(f, H, T, R) \
  extern "C" void f(Int n, T* x, Int incx, T* y, Int incy, T* param) { CALL(H, n, VECTOR(x, n), VECTOR(y, n), param); }
REAL(ROTM, rotm)

#define ROTG(f, H, T, R) \
  extern "C" void f(T* a, T* b, T* c, T* s) { CALL(H, a, b, c, s); }
REAL(ROTG, rotg)

#define ROTMG(f, H, T, R) \
  extern "C" void f(T* d1, T* d2, T* x1, T* y1, T* param) { CALL(H, d1, d2, x1, y1, param); }
REAL(ROTMG, rotmg)
