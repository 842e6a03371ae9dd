/* A figure for each feature: the two conditions as mirrored rainclouds, with their rain facing each
 * other so that the lines of the pairs cross nothing else (Allen et al. 2019). */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analyses/ik-distribution-figures.h"
#include "base/ik-text.h"
#include "differences/ik-findings.h"
#include "stats/ik-density.h"
#include "stats/ik-order.h"

#define N_CLOUD_POINTS 80
#define MOST_DROPS 400
/* An output folder gets the figures of this many features, the clearest first. */
#define MOST_FILES 60
/* From a condition's line, in units of the distance between the two. */
#define CLOUD_FROM 0.15
#define CLOUD_HEIGHT 0.42
#define RAIN_FROM 0.17
#define RAIN_DEPTH 0.12
#define HEIGHT_EM 14

/* @reach is outwards. */
static double
get_height (size_t side, double reach)
{
  return side == 0 ? -reach : 1 + reach;
}

static void
add_cloud (IkPanel *panel, const double *values, size_t n, size_t side)
{
  g_autofree double *sorted = g_memdup2 (values, n * sizeof *values);
  double x[N_CLOUD_POINTS], density[N_CLOUD_POINTS], highest = 0;
  IkLayer *cloud;

  ik_sort (sorted, n);
  if (!isfinite (sorted[n - 1] - sorted[0]))
    return;
  ik_panel_add_box (panel, sorted, n, side, (int) side);
  if (n < 3 || !ik_kernel_density (sorted, n, N_CLOUD_POINTS, x, density))
    return;
  cloud = ik_panel_add_layer (panel, (IkStyle){ IK_MARK_BAND, (int) side }, N_CLOUD_POINTS + 2);
  for (size_t i = 0; i < N_CLOUD_POINTS; i++)
    highest = fmax (highest, density[i]);
  for (size_t i = 0; i < N_CLOUD_POINTS; i++)
    {
      cloud->x[i + 1] = x[i];
      cloud->y[i + 1] = get_height (side, CLOUD_FROM + CLOUD_HEIGHT * density[i] / highest);
    }
  cloud->x[0] = x[0];
  cloud->x[N_CLOUD_POINTS + 1] = x[N_CLOUD_POINTS - 1];
  cloud->y[0] = cloud->y[N_CLOUD_POINTS + 1] = get_height (side, CLOUD_FROM);
}

/* Multiples of the golden ratio spread the drops evenly, and alike in every run. */
static const IkLayer *
add_rain (IkPanel *panel, const double *values, size_t n, size_t side)
{
  IkLayer *rain =
      ik_panel_add_layer (panel, (IkStyle){ IK_MARK_POINTS, (int) side }, MIN (n, MOST_DROPS));

  for (size_t i = 0; i < rain->n; i++)
    {
      rain->x[i] = values[i * n / rain->n];
      rain->y[i] = get_height (side, -RAIN_FROM - RAIN_DEPTH * fmod ((double) i * 0.618034, 1));
    }
  return rain;
}

static char *
title_axis (const IkFindings *self, const char *name)
{
  g_autofree char *plain = ik_name_feature (name);
  const char *unit = ik_find_feature_unit (name, self->scale);

  if (unit == NULL)
    return g_steal_pointer (&plain);
  return g_strdup_printf (
      self->scale == IK_VALUES_RELATIVE ? _ ("%s (%s, less the writer’s baseline)") : _ ("%s (%s)"),
      plain, unit);
}

static IkFigure *
plot (const IkFindings *self, const IkFinding *finding)
{
  const IkObservations *samples = &finding->samples;
  IkFigure *figure = ik_figure_new (1, HEIGHT_EM);
  g_autofree char *x_title = title_axis (self, finding->column->field.name);
  IkPanel *panel = ik_figure_add_panel (figure, NULL, x_title);
  IkLayer *threads =
      ik_panel_add_layer (panel, (IkStyle){ IK_MARK_THREADS, IK_INK_MUTED },
                          self->design->paired ? 3 * MIN (samples->n[0], MOST_DROPS) : 0);

  panel->y.categories =
      g_strdupv ((GStrv) (const char *[]){ self->levels[0], self->levels[1], NULL });
  for (size_t side = 0; side < 2; side++)
    {
      const IkLayer *rain = add_rain (panel, samples->values[side], samples->n[side], side);

      for (size_t i = 0; 3 * i < threads->n; i++)
        {
          threads->x[3 * i + side] = rain->x[i];
          threads->y[3 * i + side] = rain->y[i];
        }
      if (samples->n[side] > 0)
        add_cloud (panel, samples->values[side], samples->n[side], side);
    }
  return figure;
}

static char *
write_caption (const IkFindings *self, const IkFinding *finding)
{
  static const char *const dots[] = {
    [IK_UNIT_WRITER] = N_ ("Dots are writers, beside their quartiles and density."),
    [IK_UNIT_PAIR] = N_ ("Dots are the sides of pairs, beside their quartiles and density."),
    [IK_UNIT_ROW] = N_ ("Dots are rows, beside their quartiles and density."),
  };
  GString *caption = g_string_new (NULL);

  if (finding->state != IK_TESTED)
    g_string_append_printf (caption, _ ("Not tested, for having %s. "),
                            ik_test_state_get_reason (finding->state));
  g_string_append (caption, _ (dots[self->design->unit]));
  if (self->design->paired)
    g_string_append (caption, _ (" A line joins each pair."));
  if (MAX (finding->samples.n[0], finding->samples.n[1]) > MOST_DROPS)
    g_string_append_printf (caption, _ (" At most %d are drawn for a condition."), MOST_DROPS);
  return g_string_free (caption, FALSE);
}

void
ik_findings_add_rainclouds (const IkFindings *self, IkResult *result)
{
  for (size_t row = 0; row < self->n; row++)
    {
      const IkFinding *finding = &self->all[self->order[row]];
      g_autofree char *name = g_strconcat ("features/", finding->column->field.name, NULL),
                      *feature = ik_name_feature_in_full (finding->column->field.name),
                      *title = g_strdup_printf (_ ("%s by %s"), feature, self->group),
                      *caption = write_caption (self, finding);
      gboolean is_filed = row < MOST_FILES && finding->samples.n[0] + finding->samples.n[1] > 0;

      ik_result_add (result,
                     (IkItem){ name, title, caption, is_filed ? IK_ITEM_FILE_ONLY : IK_ITEM_KEPT,
                               .figure = plot (self, finding), .of_table = "ranking", .row = row });
    }
}
