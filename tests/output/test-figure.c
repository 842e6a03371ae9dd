#include "config.h"

#include <math.h>

#include "figure/ik-figure-drawing.h"
#include "figure/ik-scale.h"

#define PAD 40

static void
test_ticks_are_few_round_and_inside (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int trial = 0; trial < 5000; trial++)
    {
      IkScale scale = { .logarithmic = trial % 2, .to = 1 };
      double size = scale.logarithmic ? g_rand_double_range (random, 0.01, 4)
                                      : pow (10, g_rand_double_range (random, -5, 8));
      size_t n_most = g_rand_int_range (random, 2, 9);
      IkTicks ticks;

      scale.low = size * g_rand_double_range (random, -2, 2);
      scale.high = scale.low + size;
      ticks = ik_scale_choose_ticks (&scale, n_most);
      g_assert_cmpuint (ticks.n, <=, n_most);
      g_assert_cmpuint (ticks.n, >=, n_most >= 6 ? 2 : 0);
      for (size_t i = 0; i < ticks.n; i++)
        {
          double digits = ticks.values[i] * pow (10, ticks.decimals);

          g_assert_cmpfloat_with_epsilon (ik_scale_place (&scale, ticks.values[i]), 0.5,
                                          0.5 + 1e-6);
          g_assert_cmpfloat_with_epsilon (digits, round (digits), 1e-6 * fmax (1, fabs (digits)));
        }
    }
}

/* Counts the inked pixels inside the figure's box, and fails on any outside it. */
static size_t
count_ink (const IkFigure *figure, int width)
{
  int height = (int) ceil (ik_figure_get_height (figure, &ik_theme_light, width));
  cairo_surface_t *surface =
      cairo_image_surface_create (CAIRO_FORMAT_A8, width + 2 * PAD, height + 2 * PAD);
  cairo_t *cr = cairo_create (surface);
  size_t n_inked = 0;

  cairo_translate (cr, PAD, PAD);
  ik_figure_draw (figure, &ik_theme_light, width, cr);
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_surface_flush (surface);
  for (int y = -PAD; y < height + PAD; y++)
    for (int x = -PAD; x < width + PAD; x++)
      if (cairo_image_surface_get_data (
              surface)[(y + PAD) * cairo_image_surface_get_stride (surface) + x + PAD]
          > 0)
        {
          if (x < 0 || x >= width || y < 0 || y >= height)
            g_error ("Ink at %d, %d of %d by %d", x, y, width, height);
          n_inked++;
        }
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return n_inked;
}

static void
test_awkward_figures_stay_in_their_box (void)
{
  static const double values[] = { 0, 1, 1, -3e7, 1e-12, 2.5e8, NAN, INFINITY };
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  g_autofree char *long_name = g_strnfill (300, 'W');

  for (int trial = 0; trial < 120; trial++)
    {
      g_autoptr (IkFigure) figure = ik_figure_new (trial % 3, 12);

      figure->warning = trial % 4 == 0 ? g_strdup (long_name) : NULL;
      for (int key = 0; key < trial % 5; key++)
        ik_figure_add_key (figure, key == 1 ? long_name : "<b>&\n",
                           (IkStyle){ (trial + key) % IK_N_MARKS, key, key });
      for (int i = 0; i <= trial % 7; i++)
        {
          IkPanel *panel = ik_figure_add_panel (figure, long_name, long_name);
          IkLayer *layer =
              ik_panel_add_layer (panel, (IkStyle){ g_rand_int_range (random, 0, IK_N_MARKS), i },
                                  g_rand_int_range (random, 0, 7));

          panel->x.logarithmic = g_rand_boolean (random);
          if (i == 0 && trial % 2 == 0)
            panel->y.categories = g_strdupv ((char *[]){ long_name, long_name, NULL });
          for (size_t j = 0; j < 2 * layer->n; j++)
            layer->x[j] = values[g_rand_int_range (random, 0, G_N_ELEMENTS (values))];
        }
      g_assert_cmpuint (count_ink (figure, trial % 2 ? 468 : 900), >, 0);
    }
}

static void
test_a_long_trace_keeps_its_spike (void)
{
  g_autoptr (IkFigure) figure = ik_figure_new (1, 20);
  IkPanel *panel = ik_figure_add_panel (figure, NULL, NULL);
  IkLayer *trace = ik_panel_add_layer (panel, (IkStyle){ IK_MARK_TRACE }, 100000);
  size_t flat;

  panel->y = (IkAxis){ .low = 0, .high = 1, .unlabelled = TRUE };
  for (size_t i = 0; i < trace->n; i++)
    {
      trace->x[i] = (double) i;
      trace->y[i] = 0.1;
    }
  flat = count_ink (figure, 400);
  trace->y[54321] = 0.9;
  g_assert_cmpuint (count_ink (figure, 400), >, flat + 80);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/figure/ticks", test_ticks_are_few_round_and_inside);
  g_test_add_func ("/figure/awkward", test_awkward_figures_stay_in_their_box);
  g_test_add_func ("/figure/spike", test_a_long_trace_keeps_its_spike);
  return g_test_run ();
}
