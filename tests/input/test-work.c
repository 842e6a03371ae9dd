#include "config.h"

#include "base/ik-work.h"

#define N_ITEMS 1000

static void
count_visit (size_t index, void *data)
{
  atomic_fetch_add ((atomic_int *) data + index, 1);
}

static void
test_every_item_is_done_once (void)
{
  const size_t sizes[] = { 0, 1, N_ITEMS };

  for (size_t n_threads = 0; n_threads <= 4; n_threads++)
    for (size_t i = 0; i < G_N_ELEMENTS (sizes); i++)
      {
        IkWork work = { .n_threads = n_threads, .n_done = 5 };
        atomic_int visits[N_ITEMS] = { 0 };

        g_assert_true (ik_work_for_each (&work, sizes[i], count_visit, visits, NULL));
        for (size_t item = 0; item < N_ITEMS; item++)
          g_assert_cmpint (visits[item], ==, item < sizes[i]);
        g_assert_cmpuint (work.n_done, ==, sizes[i]);
        g_assert_cmpuint (work.n_total, ==, sizes[i]);
      }
}

static void *
count_thread (void *data)
{
  count_visit (0, data);
  return NULL;
}

static void
test_threads_keep_to_both_limits (void)
{
  IkWork work = { .n_threads = 3 };

  for (size_t n_most = 1; n_most <= 4; n_most++)
    {
      atomic_int n_calls = 0;

      ik_work_run_threads (&work, n_most, count_thread, &n_calls);
      g_assert_cmpuint (n_calls, ==, MIN (n_most, 3));
    }
}

static void
cancel_at_tenth (size_t index, void *data)
{
  if (index == 9)
    g_cancellable_cancel (data);
}

static void
test_cancelling_leaves_the_rest_out (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  IkWork work = { .n_threads = 1, .cancellable = cancellable };

  g_assert_false (ik_work_for_each (&work, N_ITEMS, cancel_at_tenth, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_true (ik_work_is_cancelled (&work));
  g_assert_cmpuint (work.n_done, ==, 10);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/work/every-item-is-done-once", test_every_item_is_done_once);
  g_test_add_func ("/work/threads-keep-to-both-limits", test_threads_keep_to_both_limits);
  g_test_add_func ("/work/cancelling-leaves-the-rest-out", test_cancelling_leaves_the_rest_out);
  return g_test_run ();
}
