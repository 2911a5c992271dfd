// Small functions of the kinds that C programs are full of. They need no headers, so any clang builds them for any target.
typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned u32;
typedef unsigned long long u64;
typedef long long i64;
typedef __SIZE_TYPE__ size_t;

// Arithmetic
int clamp(int x, int low, int high) { return x < low ? low : x > high ? high : x; }
u32 rotate_left(u32 x, u32 n) { return x << (n & 31) | x >> (-n & 31); }
u64 mix(u64 x) { x ^= x >> 31; x *= 0x7fb5d329728ea185ULL; return x ^ x >> 27; }
u64 high_product(u64 a, u64 b) { return (unsigned __int128)a * b >> 64; }
int is_leap_year(int year) { return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0); }
u32 gcd(u32 a, u32 b) { while (b) { u32 r = a % b; a = b; b = r; } return a; }
int count_digits(u64 n) { int digits = 1; while (n >= 10) { n /= 10; digits++; } return digits; }
u8 add_saturating(u8 a, u8 b) { int sum = a + b; return sum > 255 ? 255 : sum; }
_Bool multiply_checked(i64 a, i64 b, i64 *product) { return __builtin_mul_overflow(a, b, product); }
int floor_log2(u32 x) { __builtin_assume(x != 0); return 31 - __builtin_clz(x); }
i64 weigh(int a, short b, signed char c, i64 d, u8 e, u16 f, u32 g, i64 h, int i, short j) {
  return a + 2 * b + 3 * c + (d ^ h) + e * f + g - i * j;
}

// Tables and globals
static const u8 nibble_bits[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
int bits_in_byte(u8 x) { return nibble_bits[x & 15] + nibble_bits[x >> 4]; }
char hex_digit(u32 x) { return "0123456789abcdef"[x & 15]; }
int days_in_month(int month) {
  switch (month) {
  case 2: return 28;
  case 4: case 6: case 9: case 11: return 30;
  case 1: case 3: case 5: case 7: case 8: case 10: case 12: return 31;
  default: return -1;
  }
}
static const struct { short id; double scale; } units[] = {{1, 1e-3}, {7, 1}, {9, 1e3}, {12, 1e6}};
double scale_of(u32 unit) { return units[unit % 4].scale + units[unit % 4].id; }
int calculate(int op, int a, int b) {
  switch (op) {
  case 0: return a + b;
  case 1: return a - b;
  case 2: return a * b;
  case 3: return a / b;
  case 4: return a & b;
  case 5: return a << b;
  default: return 0;
  }
}
static u32 counter;
u32 next_ticket(void) { return ++counter; }

// Floating point
double hypotenuse(double a, double b) { return __builtin_sqrt(a * a + b * b); }
float distance(float a, float b) { return __builtin_fabsf(a - b); }
float interpolate(float a, float b, float t) { return a + t * (b - a); }
int round_down(double x) { return (int)__builtin_floor(x); }
double mean(const double *values, int n) { double sum = 0; for (int i = 0; i < n; i++) sum += values[i]; return sum / n; }
void axpy(float *restrict y, const float *restrict x, float a, int n) { for (int i = 0; i < n; i++) y[i] += a * x[i]; }

// Pointers and lengths
int sum(const int *values, size_t n) { u32 total = 0; for (size_t i = 0; i < n; i++) total += values[i]; return total; }
short largest(const short *values, int n) { short best = -32768; while (n-- > 0) if (values[n] > best) best = values[n]; return best; }
u32 hash_bytes(const u8 *bytes, size_t n) { u32 h = 5381; while (n--) h = h * 33 ^ *bytes++; return h; }
size_t word_length(const char *text) { const char *end = text; while (*end > ' ') end++; return end - text; }
void reverse(u8 *bytes, int n) { for (int i = 0, j = n - 1; i < j; i++, j--) { u8 t = bytes[i]; bytes[i] = bytes[j]; bytes[j] = t; } }
void widen(int *out, const short *in, size_t n) { for (size_t i = 0; i < n; i++) out[i] = in[i]; }
void clear(int *values, size_t n) { for (size_t i = 0; i < n; i++) values[i] = 0; }
void copy(u16 *restrict to, const u16 *restrict from, size_t n) { for (size_t i = 0; i < n; i++) to[i] = from[i]; }
int search(const int *sorted, int n, int key) {
  int low = 0, high = n;
  while (low < high) { int middle = low + (high - low) / 2; if (sorted[middle] < key) low = middle + 1; else high = middle; }
  return low;
}
u32 read_big_endian(const u8 *p) { return (u32)p[0] << 24 | p[1] << 16 | p[2] << 8 | p[3]; }
int commonest_low_bits(const u8 *bytes, int n) {
  int counts[8] = {0}, best = 0;
  for (int i = 0; i < n; i++) counts[bytes[i] & 7]++;
  for (int i = 1; i < 8; i++) if (counts[i] > counts[best]) best = i;
  return best;
}

// Structs
struct point { int x, y; };
struct account { i64 balance; int deposits; u8 frozen : 1, tier : 3; double rate; };
struct node { struct node *next; int value; };
struct point midpoint(struct point a, struct point b) { return (struct point){(a.x + b.x) / 2, (a.y + b.y) / 2}; }
void deposit(struct account *a, int amount) { if (!a->frozen) { a->balance += amount; a->deposits++; } }
void assign(struct account *to, const struct account *from) { *to = *from; }
struct account open_account(int tier) { return (struct account){0, 0, 0, tier, 0.5}; }
int list_length(const struct node *n) { int length = 0; for (; n; n = n->next) length++; return length; }

// Calls
void report(int);
void report_if_odd(int x) { if (x & 1) report(x); }
