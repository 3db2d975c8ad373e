#pragma once

#include <ccadical.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A cadical is a solver with what its termination callback needs.
typedef struct {
  CCaDiCaL *solver;
  uintptr_t poll;    // a handle of the Go function that says whether to stop
  int64_t polled_at; // in nanoseconds
} cadical;

cadical *cadical_new(uintptr_t poll);
void cadical_free(cadical *);
void cadical_add(cadical *, const int32_t *literals, size_t n);
int cadical_solve(cadical *, const int32_t *assumptions, size_t n, const int32_t *clause, size_t size, int conflicts);
void cadical_values(cadical *, const int32_t *literals, size_t n, bool *values);
void cadical_failed(cadical *, const int32_t *literals, size_t n, bool *failed);
