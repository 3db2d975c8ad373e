#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <z3.h>

// A z3 is a context with one solver. The context keeps every term alive until it is freed.
typedef struct {
  Z3_context context;
  Z3_solver solver;
  Z3_model model;   // of the last query, if it was satisfiable
  Z3_ast *literals; // the variable v is at 2v, and its negation at 2v+1
  size_t capacity;
  Z3_error_code error; // the first one
} z3;

z3 *z3_new(bool integers, unsigned conflicts);
void z3_free(z3 *);
Z3_ast z3_literal(z3 *, int32_t literal);
void z3_assert(z3 *, Z3_ast);
void z3_add(z3 *, const int32_t *literals, size_t n);
Z3_ast z3_switched_clause(z3 *, const int32_t *literals, size_t n);
Z3_lbool z3_check(z3 *, const int32_t *assumptions, size_t n, Z3_ast extra);
void z3_values(z3 *, const int32_t *literals, size_t n, bool *values);
bool z3_integer(z3 *, Z3_ast variable, int64_t *value);
void z3_failed(z3 *, const int32_t *literals, size_t n, bool *failed);
