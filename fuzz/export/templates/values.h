/* The types of witness.h, and how its values are read, compared and shown. This file is the same for every case. */
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef unsigned char byte;

/* Some bits, and where they lie. A text is a number, such as "0x1f", or bytes, such as "1f 00*3" for 1f 00 00 00. */
struct value {
  uint64_t at; /* a register, STACK + an offset from the stack pointer at the call, or an address */
  size_t bits; /* 0 ends a list */
  const char *text;
  const char *free; /* the mask of the bits that may be anything */
  const char *what;
  int any_nan;
};

/* Memory that outlasts the function: an input, a heap object or a global variable. */
struct object {
  uint64_t at;
  size_t size;
  const char *before;
  const char *after, *free; /* no `after` if it may end up as anything */
};

/* Only the linker and the stack decide where a global, a function or an alloca lies. In witness.h, a made-up number
   stands in for such an address. That of an alloca is learnt when the code first shows it. */
struct stand_in {
  uint64_t number;
  const char *name;
  uint64_t alloca_align, address;
};

/* A call that the IR makes to a function that it only declares, and what that function then does. */
struct call {
  const char *callee;
  int optional; /* LLVM may drop it, repeat it or move it */
  int never_returns, through_thunk, counts_vectors, vectors;
  size_t on_x87, stack_size;
  const struct value *arguments, *sees, *writes, *results;
};

/* call.s has one for each function that the code can call. */
struct stub {
  const char *name;
  void (*routine)(void); /* the real one, for a pure routine of libc, libm or libgcc */
  uint64_t result_at, result_bits, kind;
};

#define VALUES(...) (const struct value[]){__VA_ARGS__{0}}
#define EACH(name, list) for (const struct value *name = list; name && name->bits; name++)
#define COUNT(array) (sizeof array / sizeof *array)

#include "witness.h"

/* ---- Verdicts ---- */

enum { RIGHT = 0, WRONG = 1, CANNOT_TELL = 125 };

static const char *doubt = SEVERAL_RESULTS_ARE_RIGHT ? "undef or frozen poison allows other results" : NULL;

static void conclude(const char *expected, const char *actual, int differs) {
  printf("expected: %s\nactual:   %s\n", expected, actual);
  if (differs && doubt && strcmp(actual, RECORDED)) {
    printf("cannot tell: this is not the recorded fault, and %s\n", doubt);
    exit(CANNOT_TELL);
  }
  puts(differs ? "WRONG" : "right");
  exit(differs ? WRONG : RIGHT);
}

static void fail(const char *expected, const char *actual) { conclude(expected, actual, 1); }

static void break_of_convention(const char *expected, const char *actual) {
  doubt = NULL;
  fail(expected, actual);
}

static void give_up(const char *reason) {
  printf("cannot tell: %s\n", reason);
  exit(CANNOT_TELL);
}

static char *format(const char *template, ...) {
  char *text;
  va_list arguments;
  va_start(arguments, template);
  if (vasprintf(&text, template, arguments) < 0) give_up("out of memory");
  va_end(arguments);
  return text;
}

/* ---- Bits ---- */

static size_t size_of(const struct value *value) { return (value->bits + 7) / 8; }

static uint64_t word_at(const byte *data) {
  uint64_t word;
  memcpy(&word, data, 8);
  return word;
}

static int bit(const byte *data, size_t index) { return data[index / 8] >> index % 8 & 1; }

static void copy_bits(byte *to, const byte *from, size_t bits) {
  memcpy(to, from, bits / 8);
  if (bits % 8) to[bits / 8] ^= (to[bits / 8] ^ from[bits / 8]) & ((1 << bits % 8) - 1);
}

static byte *zeros(size_t size) {
  byte *data = calloc(size + 8, 1);
  if (!data) give_up("out of memory");
  return data;
}

static byte *copy_of(const byte *from, size_t bits) {
  byte *data = zeros(bits / 8 + 1);
  copy_bits(data, from, bits);
  return data;
}

static int is_number(const char *text) { return text && !strncmp(text, "0x", 2); }

static byte *parse(const char *text, size_t size) {
  byte *data = zeros(size), *next = data;
  if (is_number(text))
    for (size_t digits = strlen(text) - 2, n = 0; n < digits; n++)
      data[n / 2] |= strtoul((char[]){text[digits + 1 - n], 0}, NULL, 16) << n % 2 * 4;
  else
    for (char *rest = (char *)text; rest && *rest;) {
      int number = strtoul(rest, &rest, 16);
      size_t count = *rest == '*' ? strtoul(rest + 1, &rest, 10) : 1;
      next = (byte *)memset(next, number, count) + count;
    }
  return data;
}

static void fill(byte *data, size_t size, uint64_t junk) {
  for (size_t at = 0; at < size; at += 8) memcpy(data + at, &junk, 8);
}

static char *spell_number(const byte *data, size_t size) {
  while (size > 1 && !data[size - 1]) size--;
  char *text = (char *)zeros(2 * size), *end = text + sprintf(text, "0x%x", data[--size]);
  while (size) end += sprintf(end, "%02x", data[--size]);
  return text;
}

static char *spell_bytes(const byte *data, size_t size) {
  char *text = (char *)zeros(3 * size), *end = text;
  for (size_t at = 0; at < size; at++) end += sprintf(end, at ? " %02x" : "%02x", data[at]);
  return text;
}

/* ---- Addresses ---- */

static struct stand_in *stand_in_for(uint64_t word) {
  for (struct stand_in *each = stand_ins; each->number; each++)
    if (word >> STAND_IN_BITS == each->number >> STAND_IN_BITS) return each;
  return NULL;
}

static uint64_t true_address(uint64_t word) {
  struct stand_in *found = stand_in_for(word);
  return found && found->address ? found->address + (word - found->number) : word;
}

static byte *with_true_addresses(const char *text, size_t size) {
  byte *data = parse(text, size);
  for (size_t at = 0; at + 8 <= size; at++) fill(data + at, 8, true_address(word_at(data + at)));
  return data;
}

static const char *spell(const byte *data, size_t size) {
  struct stand_in *found = size == 8 ? stand_in_for(word_at(data)) : NULL;
  if (!found) return spell_number(data, size);
  return found->alloca_align ? found->name : format("%s+0x%lx", found->name, word_at(data) - found->number);
}

/* The bits in which `actual` is wrong, or NULL. Each address in it that is right becomes its stand-in. */
static byte *wrong_bits(const char *text, const char *free_text, byte *actual, size_t size) {
  byte *expected = parse(text, size), *mask = parse(free_text, size), any = 0;
  for (size_t at = 0; at + 8 <= size; at++) {
    uint64_t word = word_at(expected + at), found = word_at(actual + at);
    struct stand_in *own = stand_in_for(word);
    if (!own || word_at(mask + at)) continue;
    /* A pointer may lie outside its alloca, and so outside the stack. */
    int is_near_the_stack = found - STACK_START + (1ull << STAND_IN_BITS) < STACK_SIZE + (2ull << STAND_IN_BITS);
    if (!own->address && is_near_the_stack && (found - word) % own->alloca_align == 0)
      own->address = found - (word - own->number);
    if (found == true_address(word)) fill(actual + at, 8, word);
  }
  for (size_t at = 0; at < size; at++) any |= mask[at] = (expected[at] ^ actual[at]) & ~mask[at];
  return any ? mask : NULL;
}

static void put(byte *place, const struct value *value) {
  copy_bits(place, with_true_addresses(value->text, size_of(value)), value->bits);
}
