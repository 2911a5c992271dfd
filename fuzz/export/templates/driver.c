/* Calls the function under test on one input for which its IR is defined, and compares all that it does with what the
   IR means. This file is the same for every case: the input and the outcome are in witness.h.
   Exit status: 0 right, 1 wrong, 125 cannot tell. */
#define _GNU_SOURCE
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/time.h>

#include "values.h"

/* ---- Shared with call.s ---- */

void call(void);                     /* loads the registers from `frame`, calls `entry`, and stores them back */
void forward(void (*routine)(void)); /* the same with `gate_file`, for a library routine */
extern byte outside_stubs[], outside_stubs_end[];
uint64_t entry;
int vector_bits = 128, has_sve;         /* which registers get junk */
_Alignas(16) byte gate_file[FILE_SIZE]; /* the registers at a call to a stub */
static byte *const frame = (byte *)(STACK_AT_CALL - STACK);

/* ---- The function's end ---- */

static const struct call *awaited = calls;

static const struct call *next_call(void) {
  while (awaited->optional) awaited++;
  return awaited->callee ? awaited : NULL;
}

#ifdef X87_STATE
/* Its stack must hold the results and nothing else. MMX code leaves all eight registers in use. */
static void check_x87(const byte *file, int count, const char *when) {
  const uint16_t *state = (const uint16_t *)(file + X87_STATE), control = state[0], top = state[2] >> 11, tags = state[4];
  if (control != 0x37f)
    break_of_convention(format("the x87 control word to be preserved %s", when), format("it changed to %#x", control));
  const char *lists[2] = {0};
  int used = 0;
  for (int depth = 0; depth < 8; depth++) {
    int holds[2] = {depth < count, (tags >> 2 * ((top + depth) & 7) & 3) != 3};
    used |= holds[1] << depth;
    for (int n = 0; n < 2; n++)
      if (holds[n]) lists[n] = lists[n] ? format("%s and st(%d)", lists[n], depth) : format("st(%d)", depth);
  }
  if (used != (1 << count) - 1 && (count || used != 0xff))
    break_of_convention(format("%s on the x87 stack %s", lists[0] ?: "nothing", when), lists[1] ?: "nothing");
}
#define RETURN_ON_X87(count) gate_file[X87_COUNT] = (count)
#else
#define check_x87(...)
#define RETURN_ON_X87(count)
#endif

static void check_convention(void) {
  int64_t moved = word_at(frame + STACK_POINTER) - STACK_AT_CALL;
  if (moved) break_of_convention("the stack pointer to be preserved", format("it moved by %ld", moved));
  EACH(each, preserved)
    if (wrong_bits(each->text, NULL, frame + each->at, 8))
      break_of_convention(format("%s to be preserved", each->what), format("it changed to %s", spell(frame + each->at, 8)));
  for (size_t at = CALLERS_FRAME; at < CALLERS_FRAME + CALLERS_FRAME_SIZE; at += 8)
    if (word_at(frame + at) != JUNK)
      break_of_convention(format("the caller's stack at sp+%zu to be preserved", at - STACK),
                          format("it changed to %s", spell(frame + at, 8)));
  check_x87(frame, RESULTS_ON_X87, "at the return");
#ifdef SRET_POINTER
  if (word_at(frame + SRET_AT) != SRET_POINTER)
    break_of_convention(format("the sret pointer handed back, as 0x%lx", (uint64_t)SRET_POINTER), spell(frame + SRET_AT, 8));
#endif
#ifdef EXTENDED_BITS
  byte *actual = copy_of(frame + results->at, EXTENDED_BITS), *extended = zeros(8);
  uint64_t sign = EXTENDED_WITH_SIGN && bit(actual, results->bits - 1) ? -1 : 0;
  copy_bits(extended, (byte *)&sign, EXTENDED_BITS);
  copy_bits(extended, actual, results->bits);
  if (word_at(actual) != word_at(extended))
    fail(format("the result extended to %d bits, as %s", EXTENDED_BITS, spell(extended, 8)), spell(actual, 8));
#endif
}

/* The free bits of a NaN are its sign and its fraction, which must not be 0. */
static int has_fraction(const struct value *nan, const byte *actual) {
  byte *mask = parse(nan->free, size_of(nan));
  for (size_t index = 0; index < nan->bits - 1; index++)
    if (bit(mask, index) && bit(actual, index)) return 1;
  return 0;
}

static int spell_result(FILE *out) {
  int differs = 0, lanes = COUNT(results) - 1;
  fputs(lanes > 1 ? "<" : lanes ? "" : "void", out);
  EACH(lane, results) {
    byte *actual = copy_of(frame + lane->at, lane->bits);
    differs |= wrong_bits(lane->text, lane->free, actual, size_of(lane)) || (lane->any_nan && !has_fraction(lane, actual));
    fprintf(out, "%s%s", lane == results ? "" : ", ", spell(actual, size_of(lane)));
  }
  fputs(lanes > 1 ? ">" : "", out);
  return differs;
}

static int spell_wrong_memory(const struct object *object, FILE *expected_out, FILE *actual_out) {
  byte *actual = copy_of((byte *)true_address(object->at), 8 * object->size);
  byte *expected = parse(object->after, object->size), *wrong = wrong_bits(object->after, object->free, actual, object->size);
  for (size_t at = 0, end; wrong && at < object->size; at = end + 1) {
    for (end = at; wrong[end];) end++;
    if (end == at) continue;
    const char *where = spell((byte *)&(uint64_t){object->at + at}, 8);
    fprintf(expected_out, "; [%s] = %s", where, spell_bytes(expected + at, end - at));
    fprintf(actual_out, "; [%s] = %s", where, spell_bytes(actual + at, end - at));
  }
  return wrong != NULL;
}

static void finish(int has_returned) {
  if (next_call()) fail(format("a call to %s", awaited->callee), "none");
  if (has_returned) check_convention();
  for (struct stand_in *each = stand_ins; each->number; each++)
    if (each->alloca_align) each->address = 0; /* it is gone */
  char *expected, *actual;
  size_t sizes[2];
  FILE *expected_out = open_memstream(&expected, sizes), *actual_out = open_memstream(&actual, sizes + 1);
  int differs = 0;
  fputs(EXPECTED, expected_out);
  if (has_returned) differs = spell_result(actual_out);
  else fputs(EXPECTED, actual_out);
  for (const struct object *each = objects; each->at; each++)
    if (each->after) differs |= spell_wrong_memory(each, expected_out, actual_out);
  fclose(expected_out);
  fclose(actual_out);
  conclude(expected, actual, differs);
}

/* ---- Calls that leave the module ---- */

struct difference {
  const char *expected, *actual;
};

static byte *stack_arguments(void) { return (byte *)word_at(gate_file + STACK_POINTER) + RETURN_ADDRESS_BYTES; }

static byte *place_in(const struct call *made, uint64_t at) {
  return at < STACK ? gate_file + at : (made->through_thunk ? (byte *)THUNK_DATA : stack_arguments()) + (at - STACK);
}

static struct difference compare(const struct value *value, const byte *place) {
  size_t size = size_of(value), first = 0;
  byte *actual = copy_of(place, value->bits), *wrong = wrong_bits(value->text, value->free, actual, size);
  if (!wrong) return (struct difference){0};
  if (is_number(value->text))
    return (struct difference){format("%s %s", spell(parse(value->text, size), size), value->what),
                               spell_number(copy_of(place, value->bits), size)};
  byte *expected = with_true_addresses(value->text, size);
  while (!wrong[first]) first++;
  while (!wrong[size - 1]) size--;
  size_t shown = size - first < MAX_SHOWN ? size - first : MAX_SHOWN;
  return (struct difference){format("%s at byte %zu %s", spell_bytes(expected + first, shown), first, value->what),
                             spell_bytes(place + first, shown)};
}

static struct difference difference_from(const struct call *made) {
  struct difference found = {0};
  EACH(each, made->arguments)
    if ((found = compare(each, place_in(made, each->at))).expected) return found;
  int count = gate_file[VECTOR_COUNT];
  if (made->counts_vectors && (count < made->vectors || count > VECTOR_ARGUMENTS))
    return (struct difference){format("a count of the %d vector arguments of %s", made->vectors, made->callee), format("%d", count)};
  EACH(each, made->sees) {
    uint64_t address = true_address(each->at);
    if (!stand_in_for(address) && (found = compare(each, (byte *)address)).expected) return found;
  }
  return found;
}

/* It must be the next call that the IR makes, or else an optional one. */
static const struct call *recognized(const char *callee) {
  struct difference first = {0};
  struct stand_in known[COUNT(stand_ins)];
  memcpy(known, stand_ins, sizeof known);
  for (int optional = 0; optional < 2; optional++)
    for (const struct call *each = calls; each->callee; each++) {
      if (!(optional ? each->optional : each == next_call()) || strcmp(each->callee, callee)) continue;
      struct difference found = difference_from(each);
      if (!found.expected) return optional ? each : awaited++;
      if (!first.expected) first = found;
      memcpy(stand_ins, known, sizeof known);
    }
  if (first.expected) fail(first.expected, first.actual);
  fail(next_call() ? format("a call to %s", awaited->callee) : "no further call", format("a call to %s", callee));
  return NULL;
}

/* All that the convention lets a callee change. */
static void clobber(byte *stack, size_t stack_size) {
  uint64_t pointer = word_at(gate_file + STACK_POINTER);
  fill((byte *)pointer - RED_ZONE, RED_ZONE, JUNK);
  fill(stack, stack_size, JUNK);
  fill(gate_file, FILE_SIZE, JUNK);
  fill(gate_file + STACK_POINTER, 8, pointer);
}

static void answer(const struct call *made) {
  if (made->never_returns) finish(0);
  EACH(each, made->writes) put((byte *)true_address(each->at), each);
  clobber(place_in(made, STACK), made->stack_size);
  RETURN_ON_X87(made->on_x87);
  EACH(each, made->results) put(place_in(made, each->at), each);
}

static void run_routine(const struct stub *stub) {
  if (stub->kind == COPIES_APART) {
    const byte *arguments = gate_file + INTEGERS;
    uint64_t distance = labs(word_at(arguments) - word_at(arguments + 8));
    if (distance && distance < word_at(arguments + 16))
      fail(EXPECTED, format("a call to %s with arguments that it does not allow", stub->name));
  }
  if (stub->kind == ROUNDS && !doubt) doubt = format("this system's %s may round in its own way", stub->name);
  forward(stub->routine);
  byte *result = copy_of(gate_file + stub->result_at, stub->result_bits);
  if (stub->kind == COMPARES) { /* only the sign is settled, and witness.h takes it to be -1, 0 or 1 */
    int number = word_at(result);
    fill(result, 8, (number > 0) - (number < 0));
  }
  clobber(NULL, 0);
  RETURN_ON_X87(stub->result_bits == 80);
  copy_bits(gate_file + stub->result_at, result, stub->result_bits);
}

/* libgcc has no routines for bfloat before version 13. Rounding to odd first makes the second rounding harmless. */
static float to_bfloat(_Float128 exact) {
  union { float number; uint32_t bits; } near = {exact};
  if (exact != exact) near.bits >>= 16;
  else {
    if (near.number != exact) near.bits = (near.bits - ((near.number > exact) == (exact > 0))) | 1;
    near.bits = (near.bits + 0x7fff + (near.bits >> 16 & 1)) >> 16;
  }
  return near.number;
}
float __truncsfbf2(float number) { return to_bfloat(number); }
float __truncdfbf2(double number) { return to_bfloat(number); }
float __truncxfbf2(long double number) { return to_bfloat(number); }
float __trunctfbf2(_Float128 number) { return to_bfloat(number); }

/* Every stub leads here, on the driver's own stack. */
void on_call(void) {
  static int count;
  const struct stub *stub = (const struct stub *)word_at(gate_file + STUB);
  int misalignment = (uint64_t)stack_arguments() % 16;
  if (++count > MAX_CALLS) fail(EXPECTED, "endless loop");
  if (stub->kind == SMASHED) fail(EXPECTED, "stack smashing");
  if (stub->kind == UNKNOWN) give_up("the code calls a function that the IR does not declare, and that is no pure routine");
  if (misalignment)
    break_of_convention(format("the stack aligned to 16 bytes at the call to %s", stub->name), format("it off by %d", misalignment));
  check_x87(gate_file, 0, format("at the call to %s", stub->name));
  if (stub->kind == DECLARED) answer(recognized(stub->name));
  else run_routine(stub);
}

/* ---- Setting up ---- */

static const char *const traps[NSIG] = {[SIGSEGV] = "SIGSEGV", [SIGBUS] = "SIGBUS",   [SIGFPE] = "SIGFPE",
                                        [SIGILL] = "SIGILL",   [SIGTRAP] = "SIGTRAP", [SIGPROF] = "endless loop"};

static void on_trap(int number) {
  if (number == SIGILL && NEEDS_CPU_FEATURES) doubt = "this CPU may lack the instruction";
  fail(EXPECTED, traps[number]);
}

static void catch_traps(void) {
  static char area[1 << 18];
  sigaltstack(&(stack_t){.ss_sp = area, .ss_size = sizeof area}, NULL);
  for (int number = 0; number < NSIG; number++)
    if (traps[number]) sigaction(number, &(struct sigaction){.sa_handler = on_trap, .sa_flags = SA_ONSTACK}, NULL);
  setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = 2}, NULL);
}

/* Nothing is mapped beside it, so an access just outside traps. */
static byte *map(uint64_t start, size_t size, int access) {
  if (mmap((void *)start, size, PROT_READ | PROT_WRITE | access, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) != (void *)start)
    give_up(format("cannot map %zu bytes at 0x%lx", size, start));
  return (byte *)start;
}

static void set_up_memory(void) {
  size_t size = outside_stubs_end - outside_stubs;
  char *stubs = memcpy(map(OUTSIDE_FUNCTIONS, size, PROT_EXEC), outside_stubs, size);
  __builtin___clear_cache(stubs, stubs + size);
  map(THUNK_DATA, THUNK_DATA_SIZE, 0);
  for (size_t n = 0; regions[n][0]; n++) map(regions[n][0], regions[n][1], 0);
  for (const struct object *each = objects; each->at; each++)
    memcpy((void *)true_address(each->at), with_true_addresses(each->before, each->size), each->size);
}

static void set_up_frame(void) {
  fill(map(STACK_START, STACK_SIZE, 0), STACK_SIZE, OLD_STACK);
  fill(frame, FRAME_SIZE, JUNK);
  fill(frame + STACK_POINTER, 8, STACK_AT_CALL);
  EACH(each, preserved) put(frame + each->at, each);
  EACH(each, arguments) put(frame + each->at, each);
}

static void set_up_vectors(void) {
#if NEEDS_CPU_FEATURES && defined __x86_64__
  vector_bits = __builtin_cpu_supports("avx512bw") ? 512 : __builtin_cpu_supports("avx") ? 256 : 128;
#elif NEEDS_CPU_FEATURES
  int length = prctl(PR_SVE_SET_VL, 16 * VSCALE);
  has_sve = length >= 0;
  if (has_sve && (length & PR_SVE_VL_LEN_MASK) != 16 * VSCALE) give_up(format("this CPU lacks a vscale of %d", VSCALE));
#endif
}

int main(void) {
  entry = find_symbols();
  set_up_memory();
  set_up_frame();
  set_up_vectors();
  catch_traps();
  call();
  finish(1);
}
