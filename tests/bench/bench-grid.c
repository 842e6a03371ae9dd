/* Shows the first data set of a project in the grid, and scrolls it: a notch of the wheel at a
 * time, and then in jumps, as when the bar is dragged. Prints the longest gap of the main loop in
 * each. */

#include "config.h"

#include <stdio.h>

#include "ik-data-view.h"
#include "project/ik-project-file.h"

#define N_MOVES 100
#define MOVE_US 20000

static GtkAdjustment *
find_adjustment (GtkWidget *widget)
{
  GtkAdjustment *found =
      GTK_IS_COLUMN_VIEW (widget) ? gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (widget)) : NULL;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = find_adjustment (child);
  return found;
}

static double
scroll (GtkAdjustment *adjustment, double step)
{
  gint64 longest_us = 0;

  for (int move = 0; move < N_MOVES; move++)
    {
      gint64 start_us = g_get_monotonic_time (), last_us = start_us;

      gtk_adjustment_set_value (adjustment, gtk_adjustment_get_value (adjustment) + step);
      while (last_us < start_us + MOVE_US)
        {
          gint64 now_us;

          g_main_context_iteration (NULL, FALSE);
          now_us = g_get_monotonic_time ();
          longest_us = MAX (longest_us, now_us - last_us);
          last_us = now_us;
        }
    }
  return (double) longest_us / 1000;
}

int
main (int argc, char **argv)
{
  g_autoptr (GFile) file = g_file_new_for_path (argc > 1 ? argv[1] : "");
  g_autoptr (GPtrArray) damage = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (IkDocument) document = ik_document_open (file, damage, NULL);
  GtkAdjustment *adjustment;
  GtkWidget *view;

  if (document == NULL)
    return EXIT_FAILURE;
  adw_init ();
  view = g_object_new (IK_TYPE_DATA_VIEW, NULL);
  gtk_window_present (g_object_new (GTK_TYPE_WINDOW, "child", view, "default-width", 830,
                                    "default-height", 640, NULL));
  ik_data_view_set_table (IK_DATA_VIEW (view), ik_document_get_data (document, 1)->table);
  adjustment = find_adjustment (view);
  printf ("first showing %.0f ms, ", scroll (adjustment, 0));
  printf ("wheel %.0f ms, ", scroll (adjustment, 70));
  printf ("jumps %.0f ms\n",
          scroll (adjustment, gtk_adjustment_get_upper (adjustment) / (N_MOVES + 1)));
  return EXIT_SUCCESS;
}
