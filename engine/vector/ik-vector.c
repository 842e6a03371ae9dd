#include "config.h"

#include "vector/ik-vector.h"

extern const IkVector ik_vector_baseline, ik_vector_avx2, ik_vector_avx512;

const IkVector *
ik_vector_get_nth (size_t index)
{
  const IkVector *usable[3];
  size_t n_usable = 0;

#ifdef __x86_64__
  if (__builtin_cpu_supports ("avx512f") && __builtin_cpu_supports ("avx512dq"))
    usable[n_usable++] = &ik_vector_avx512;
  if (__builtin_cpu_supports ("avx2") && __builtin_cpu_supports ("fma"))
    usable[n_usable++] = &ik_vector_avx2;
#endif
  usable[n_usable++] = &ik_vector_baseline;
  return index < n_usable ? usable[index] : NULL;
}

const IkVector *
ik_vector_get (void)
{
  const char *wanted = g_getenv ("INTERKEY_VECTOR");

  for (size_t i = 0; wanted != NULL && ik_vector_get_nth (i) != NULL; i++)
    if (g_str_equal (wanted, ik_vector_get_nth (i)->name))
      return ik_vector_get_nth (i);
  return ik_vector_get_nth (0);
}

IkDoubles *
ik_doubles_new (size_t n)
{
  return g_aligned_alloc0 (ik_vector_pad (MAX (n, 1)), sizeof (double), IK_LANES * sizeof (double));
}

GPtrArray *
ik_arena_new (void)
{
  return g_ptr_array_new_with_free_func (g_aligned_free);
}

double *
ik_arena_doubles (GPtrArray *arena, size_t n)
{
  double *array = ik_doubles_new (n);

  g_ptr_array_add (arena, array);
  return array;
}
