// The loops are on this side because each call from Go costs more than adding a literal does.

#include "batch.h"

#include <stdlib.h>
#include <time.h>

#include "_cgo_export.h"

enum { poll_interval = 1000 * 1000 }; // in nanoseconds

static int should_stop(void *state) {
  cadical *c = state;
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  int64_t now = (int64_t)time.tv_sec * 1000 * 1000 * 1000 + time.tv_nsec;
  if (now - c->polled_at < poll_interval) return 0;
  c->polled_at = now;
  return fathomPollCadical(c->poll);
}

cadical *cadical_new(uintptr_t poll) {
  cadical *c = malloc(sizeof *c);
  *c = (cadical){.solver = ccadical_init(), .poll = poll};
  ccadical_set_option(c->solver, "quiet", 1);
  // The profiler asks the kernel for the time several times in each query.
  ccadical_set_option(c->solver, "profile", 0);
  // With bounded variable addition on, as in 3.0.0, a variable that was not declared aborts the process.
  // Versions without the option ignore this.
  ccadical_set_option(c->solver, "factor", 0);
  ccadical_set_terminate(c->solver, c, should_stop);
  return c;
}

void cadical_free(cadical *c) {
  ccadical_release(c->solver);
  free(c);
}

void cadical_add(cadical *c, const int32_t *literals, size_t n) {
  for (size_t i = 0; i < n; i++) ccadical_add(c->solver, literals[i]);
}

int cadical_solve(cadical *c, const int32_t *assumptions, size_t n, const int32_t *clause, size_t size, int conflicts) {
  for (size_t i = 0; i < n; i++) ccadical_assume(c->solver, assumptions[i]);
  for (size_t i = 0; i < size; i++) ccadical_constrain(c->solver, clause[i]);
  if (size > 0) ccadical_constrain(c->solver, 0);
  if (conflicts > 0) ccadical_limit(c->solver, "conflicts", conflicts);
  return ccadical_solve(c->solver);
}

void cadical_values(cadical *c, const int32_t *literals, size_t n, bool *values) {
  // Versions disagree about the sign of the answer for a negative literal.
  for (size_t i = 0; i < n; i++) values[i] = (ccadical_val(c->solver, abs(literals[i])) > 0) == (literals[i] > 0);
}

void cadical_failed(cadical *c, const int32_t *literals, size_t n, bool *failed) {
  for (size_t i = 0; i < n; i++) failed[i] = ccadical_failed(c->solver, literals[i]);
}
