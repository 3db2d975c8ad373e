// The loops are on this side so that a batch of clauses costs one call from Go.

#include "batch.h"

#include <stdlib.h>
#include <string.h>

// Each call into Z3 clears the error code, so it is saved after those that can fail.
static void note_error(z3 *z) {
  if (z->error == Z3_OK) z->error = Z3_get_error_code(z->context);
}

static void configure(z3 *z, unsigned conflicts) {
  Z3_context c = z->context;
  Z3_params params = Z3_mk_params(c);
  Z3_params_inc_ref(c, params);
  // Z3 would otherwise take the interrupt signal away from Go during each check.
  Z3_params_set_bool(c, params, Z3_mk_string_symbol(c, "ctrl_c"), false);
  Z3_params_set_uint(c, params, Z3_mk_string_symbol(c, "max_conflicts"), conflicts);
  Z3_solver_set_params(c, z->solver, params);
  note_error(z);
  Z3_params_dec_ref(c, params);
}

z3 *z3_new(bool integers, unsigned conflicts) {
  Z3_global_param_set("model.compact", "false");
  Z3_config config = Z3_mk_config();
  Z3_context c = Z3_mk_context(config);
  Z3_del_config(config);
  Z3_set_error_handler(c, NULL);

  z3 *z = calloc(1, sizeof *z);
  z->context = c;
  z->solver = integers ? Z3_mk_simple_solver(c) : Z3_mk_solver_for_logic(c, Z3_mk_string_symbol(c, "QF_FD"));
  Z3_solver_inc_ref(c, z->solver);
  configure(z, conflicts);
  return z;
}

static void drop_model(z3 *z) {
  if (z->model) Z3_model_dec_ref(z->context, z->model);
  z->model = NULL;
}

void z3_free(z3 *z) {
  drop_model(z);
  Z3_solver_dec_ref(z->context, z->solver);
  Z3_del_context(z->context);
  free(z->literals);
  free(z);
}

Z3_ast z3_literal(z3 *z, int32_t literal) {
  size_t at = 2 * (size_t)abs(literal);
  if (at >= z->capacity) {
    size_t capacity = 2 * at;
    z->literals = realloc(z->literals, capacity * sizeof *z->literals);
    memset(z->literals + z->capacity, 0, (capacity - z->capacity) * sizeof *z->literals);
    z->capacity = capacity;
  }
  if (!z->literals[at]) {
    Z3_context c = z->context;
    z->literals[at] = Z3_mk_const(c, Z3_mk_int_symbol(c, abs(literal)), Z3_mk_bool_sort(c));
    z->literals[at + 1] = Z3_mk_not(c, z->literals[at]);
  }
  return z->literals[at + (literal < 0)];
}

// The caller frees the array, which has room for one more.
static Z3_ast *terms_of(z3 *z, const int32_t *literals, size_t n) {
  Z3_ast *terms = malloc((n + 1) * sizeof *terms);
  for (size_t i = 0; i < n; i++) terms[i] = z3_literal(z, literals[i]);
  return terms;
}

static Z3_ast disjunction(z3 *z, const int32_t *literals, size_t n) {
  if (n == 0) return Z3_mk_false(z->context);
  Z3_ast *terms = terms_of(z, literals, n);
  Z3_ast some = n == 1 ? terms[0] : Z3_mk_or(z->context, n, terms);
  free(terms);
  return some;
}

void z3_assert(z3 *z, Z3_ast fact) {
  Z3_solver_assert(z->context, z->solver, fact);
  note_error(z);
}

void z3_add(z3 *z, const int32_t *literals, size_t n) {
  for (size_t start = 0, end = 0; end < n; end++) {
    if (literals[end] != 0) continue;
    z3_assert(z, disjunction(z, literals + start, end - start));
    start = end + 1;
  }
}

// Returns a new variable that implies the clause.
Z3_ast z3_switched_clause(z3 *z, const int32_t *literals, size_t n) {
  Z3_context c = z->context;
  Z3_ast on = Z3_mk_fresh_const(c, "on", Z3_mk_bool_sort(c));
  z3_assert(z, Z3_mk_implies(c, on, disjunction(z, literals, n)));
  return on;
}

// The extra assumption may be NULL.
Z3_lbool z3_check(z3 *z, const int32_t *assumptions, size_t n, Z3_ast extra) {
  drop_model(z);
  Z3_ast *terms = terms_of(z, assumptions, n);
  if (extra) terms[n++] = extra;
  Z3_lbool answer = Z3_solver_check_assumptions(z->context, z->solver, n, terms);
  note_error(z);
  free(terms);
  if (answer == Z3_L_TRUE && z->error == Z3_OK) {
    z->model = Z3_solver_get_model(z->context, z->solver);
    note_error(z);
    if (z->model) Z3_model_inc_ref(z->context, z->model);
  }
  return z->error == Z3_OK ? answer : Z3_L_UNDEF;
}

// Returns NULL if any value will do.
static Z3_ast value_of(z3 *z, Z3_ast variable) {
  Z3_context c = z->context;
  return Z3_model_get_const_interp(c, z->model, Z3_get_app_decl(c, Z3_to_app(c, variable)));
}

void z3_values(z3 *z, const int32_t *literals, size_t n, bool *values) {
  for (size_t i = 0; i < n; i++) {
    Z3_ast value = value_of(z, z3_literal(z, abs(literals[i])));
    values[i] = (value && Z3_get_bool_value(z->context, value) == Z3_L_TRUE) == (literals[i] > 0);
  }
}

bool z3_integer(z3 *z, Z3_ast variable, int64_t *value) {
  Z3_ast number = value_of(z, variable);
  *value = 0;
  return !number || Z3_get_numeral_int64(z->context, number, value);
}

void z3_failed(z3 *z, const int32_t *literals, size_t n, bool *failed) {
  Z3_context c = z->context;
  Z3_ast_vector core = Z3_solver_get_unsat_core(c, z->solver);
  // All the assumptions together are a core too.
  for (size_t i = 0; i < n; i++) failed[i] = !core;
  if (!core) return;
  Z3_ast_vector_inc_ref(c, core);
  for (unsigned k = 0, size = Z3_ast_vector_size(c, core); k < size; k++) {
    Z3_ast member = Z3_ast_vector_get(c, core, k);
    for (size_t i = 0; i < n; i++) failed[i] |= z3_literal(z, literals[i]) == member;
  }
  Z3_ast_vector_dec_ref(c, core);
}
