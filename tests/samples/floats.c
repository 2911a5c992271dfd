/* Floating point as C programs have it. */
#define EACH_TYPE(define) define(float, f) define(double, ) define(long double, l)

#define ROUTINES(T, s)                                                                                  \
  T horner##s(T x, T a, T b) { return (a * x + b) * x + 1; }                                            \
  T clamp##s(T x, T low, T high) { return __builtin_fmin##s(__builtin_fmax##s(x, low), high); }         \
  T norm##s(T x, T y) { return __builtin_sqrt##s(x * x + y * y); }                                      \
  T wave##s(T x) { return __builtin_sin##s(x) + __builtin_cos##s(x); }                                  \
  long nearest##s(T x) { return __builtin_lround##s(x) + __builtin_lrint##s(x); }                       \
  T rescale##s(T x, int n) { int e; return __builtin_ldexp##s(__builtin_frexp##s(x, &e), n & 7) + e; }  \
  T fraction##s(T x, T *whole) { return __builtin_modf##s(x, whole); }                                  \
  T wrap##s(T x, T period) { return __builtin_fmod##s(x, period); }                                     \
  int classify##s(T x) { return __builtin_fpclassify(0, 1, 2, 3, 4, x); }                               \
  unsigned long truncated##s(T x) { return x > 0 && x < 1e18 ? x : 0; }                                 \
  T mean##s(const unsigned long *p) { return ((T)(p[0] & 15) + (T)(p[1] & 15)) / 2; }                   \
  T dot##s(const T *a, const T *b, int n) { T sum = 0; while (n-- > 0) sum += *a++ * *b++; return sum; } \
  T outside##s(int, T, double, T);                                                                      \
  T relay##s(T x, T y) { return outside##s(1, y, 2, x) - y; }                                           \
  _Complex T conjugate##s(T re, T im) { return __builtin_complex(re, -im); }

EACH_TYPE(ROUTINES)

_Float16 blend(_Float16 a, _Float16 b, _Float16 t) { return a + (b - a) * t; }
_Float16 narrowed(long double x) { return x; }
float widened(__bf16 x) { return x; }
