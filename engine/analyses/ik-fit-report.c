#include "config.h"

#include "analyses/ik-fit-report.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analyses/ik-fit-estimates.h"
#include "analyses/ik-fit-figure.h"
#include "analyses/ik-fit-hesitations.h"
#include "analyses/ik-fit-writers.h"
#include "analyses/ik-loo-checks.h"
#include "analyses/ik-model-description.h"
#include "analyses/ik-predictive-checks.h"
#include "analyses/ik-prior-checks.h"
#include "analyses/ik-prior-influence.h"
#include "analyses/ik-quantity.h"
#include "analyses/ik-sampler-checks.h"
#include "analyses/ik-trace-figure.h"
#include "base/ik-text.h"

#define MOST_TRACES 30
#define LOWEST_EBFMI 0.2

static IkTable *
tabulate_parameters (const IkIntervalFit *fit)
{
  const IkPosterior *posterior = fit->posterior;
  int fixed = fit->model.logged ? 3 : 1;
  /* A covariate has a unit of its own, in which its slope may be tiny. */
  int decimals = fit->layout.size[IK_BLOCK_B] > 0 ? IK_DECIMALS_SIGNIFICANT : fixed;
  const IkField fields[] = {
    { "parameter", .flags = IK_COLUMN_FILE_ONLY },
    { "mean", N_ ("Mean"), IK_COLUMN_NUMBER, decimals },
    { "sd", N_ ("SD"), IK_COLUMN_NUMBER, decimals },
    { "q2.5", N_ ("2.5%"), IK_COLUMN_NUMBER, decimals },
    { "q50", NULL, IK_COLUMN_NUMBER, 3, IK_COLUMN_FILE_ONLY },
    { "q97.5", N_ ("97.5%"), IK_COLUMN_NUMBER, decimals },
    { "mcse_mean", NULL, IK_COLUMN_NUMBER, 4, IK_COLUMN_FILE_ONLY },
    { "rhat", N_ ("R-hat"), IK_COLUMN_NUMBER, 3 },
    { "ess_bulk", N_ ("ESS"), IK_COLUMN_NUMBER },
    { "ess_tail", NULL, IK_COLUMN_NUMBER, 0, IK_COLUMN_FILE_ONLY },
    { "description", N_ ("Parameter"), .flags = IK_COLUMN_HEADING },
    { "symbol", N_ ("Symbol"), .flags = IK_COLUMN_HEADING },
    { "scale", N_ ("Scale"), .flags = IK_COLUMN_HEADING },
    { "reliable", .flags = IK_COLUMN_FILE_ONLY },
  };
  IkTable *table = ik_table_new (fields, G_N_ELEMENTS (fields));

  for (size_t p = 0; p < ik_trace_get_n_parameters (posterior->trace); p++)
    {
      const IkParameter *parameter = ik_trace_get_parameter (posterior->trace, p);
      const IkSummary *s = &posterior->summaries[p];
      const double numbers[] = { s->mean,      s->sd,   s->lower,    s->median,  s->upper,
                                 s->mcse_mean, s->rhat, s->ess_bulk, s->ess_tail };
      g_autofree char *symbol = g_strndup (parameter->symbol, strcspn (parameter->symbol, "["));

      ik_table_push_text (table, parameter->symbol);
      for (size_t i = 0; i < G_N_ELEMENTS (numbers); i++)
        ik_table_push_number (table, numbers[i]);
      ik_table_push_text (table, parameter->title);
      ik_table_push_text (table, symbol);
      ik_table_push_text (table, parameter->scale);
      ik_table_push_text (table, ik_fit_spell_reliable (fit));
    }
  return table;
}

static IkTable *
tabulate_run (const IkIntervalFit *fit, const IkSampling *sampling)
{
  static const IkField fields[] = {
    { "model", .flags = IK_COLUMN_FILE_ONLY },
    { "n", NULL, IK_COLUMN_NUMBER, 0, IK_COLUMN_FILE_ONLY },
    { "chains", N_ ("Chains"), IK_COLUMN_NUMBER },
    { "warmup", NULL, IK_COLUMN_NUMBER, 0, IK_COLUMN_FILE_ONLY },
    { "draws", N_ ("Draws"), IK_COLUMN_NUMBER },
    { "seed", NULL, IK_COLUMN_NUMBER, 0, IK_COLUMN_FILE_ONLY },
    { "max_rhat", N_ ("R-hat"), IK_COLUMN_NUMBER, 3 },
    { "min_ess_bulk", N_ ("Bulk ESS"), IK_COLUMN_NUMBER },
    { "min_ess_tail", N_ ("Tail ESS"), IK_COLUMN_NUMBER },
    { "divergences", N_ ("Divergences"), IK_COLUMN_NUMBER },
    { "restarts", N_ ("Restarts"), IK_COLUMN_NUMBER },
    { "min_ebfmi", N_ ("E-BFMI"), IK_COLUMN_NUMBER, 2 },
    { "mean_leapfrogs", NULL, IK_COLUMN_NUMBER, 1, IK_COLUMN_FILE_ONLY },
    { "sampling_wall_s", N_ ("Seconds"), IK_COLUMN_NUMBER, 2, IK_COLUMN_TIMING },
    { "loo_wall_s", NULL, IK_COLUMN_NUMBER, 2, IK_COLUMN_TIMING | IK_COLUMN_FILE_ONLY },
    { "reliable", .flags = IK_COLUMN_FILE_ONLY },
  };
  const IkPosterior *run = fit->posterior;
  const double numbers[] = { (double) fit->layout.design->n_rows,
                             (double) run->n_chains,
                             (double) sampling->n_warmup,
                             (double) run->n_draws,
                             (double) sampling->seed,
                             run->convergence.rhat,
                             run->convergence.ess_bulk,
                             run->convergence.ess_tail,
                             (double) run->n_divergences,
                             (double) run->n_restarts,
                             run->lowest_ebfmi,
                             run->mean_leapfrogs,
                             run->wall_s,
                             fit->loo != NULL ? fit->loo->wall_s : NAN };
  IkTable *table = ik_table_new (fields, G_N_ELEMENTS (fields));

  ik_table_push_text (table, fit->model.name);
  for (size_t i = 0; i < G_N_ELEMENTS (numbers); i++)
    ik_table_push_number (table, numbers[i]);
  ik_table_push_text (table, ik_fit_spell_reliable (fit));
  return table;
}

static IkTable *
tabulate_draws (const IkPosterior *posterior)
{
  IkColumn chains = ik_column_make (&(IkField){ ".chain", NULL, IK_COLUMN_NUMBER });
  IkColumn iterations = ik_column_make (&(IkField){ ".iteration", NULL, IK_COLUMN_NUMBER });
  size_t n = posterior->n_chains * posterior->n_draws;
  GArray *columns = ik_columns_new ();

  for (size_t chain = 1; chain <= posterior->n_chains; chain++)
    for (size_t draw = 1; draw <= posterior->n_draws; draw++)
      {
        ik_column_append_number (&chains, (double) chain);
        ik_column_append_number (&iterations, (double) draw);
      }
  ik_columns_add (columns, chains);
  ik_columns_add (columns, iterations);
  for (size_t p = 0; p < ik_trace_get_n_parameters (posterior->trace); p++)
    {
      IkColumn column =
          ik_column_make (&(IkField){ ik_trace_get_parameter (posterior->trace, p)->symbol, NULL,
                                      IK_COLUMN_NUMBER, IK_DECIMALS_ALL });
      g_autofree double *draws = ik_trace_dup_draws (posterior->trace, p, posterior->n_draws);

      g_array_append_vals (column.numbers, draws, n);
      ik_columns_add (columns, column);
    }
  return ik_table_new_from_columns (columns);
}

static int
compare_worst_first (const void *a, const void *b, void *data)
{
  const IkSummary *summaries = data;
  double first = summaries[*(const size_t *) a].rhat, second = summaries[*(const size_t *) b].rhat;

  return (first < second) - (first > second);
}

static void
add_traces (IkResult *part, const IkPosterior *posterior)
{
  size_t n = ik_trace_get_n_parameters (posterior->trace);
  g_autofree size_t *chosen = g_new (size_t, n);
  IkTraceChoice choice = { posterior->trace, chosen, MIN (n, MOST_TRACES), posterior->summaries };
  const char *caption =
      n > MOST_TRACES
          ? _ ("The parameters with the highest R-hat, after warm-up. Chains that agree overlap "
               "like one band.")
          : _ ("Every parameter, after warm-up. Chains that agree overlap like one band.");

  for (size_t p = 0; p < n; p++)
    chosen[p] = p;
  if (n > MOST_TRACES)
    g_qsort_with_data (chosen, (int) n, sizeof *chosen, compare_worst_first, posterior->summaries);
  ik_result_add (part, (IkItem){ "traces", _ ("Traces and densities"), caption, IK_ITEM_FOLDED,
                                 .figure = ik_trace_figure_new (&choice) });
}

static const char *
advise (const IkPosterior *posterior, const IkSampling *sampling)
{
  if (posterior->separate_modes)
    return _ ("The chains settled in different modes, so the data allow several answers and more "
              "draws will not help. Try a simpler model or fewer conditions.");
  if (sampling->n_draws > 0)
    return _ ("Set the draws to 0, which samples until the fit is reliable.");
  if (posterior->n_divergences == 0)
    return _ ("The chains move slowly. Run longer (--least-draws), or try a simpler model or fewer "
              "conditions.");
  return _ ("The data may be too few for this model. Try a longer warm-up, a simpler model or "
            "fewer conditions.");
}

static void
explain_run (IkResult *part, const IkIntervalFit *fit, const char *diagnostics)
{
  const IkPosterior *posterior = fit->posterior;
  g_autofree char *n_draws = ik_format_fixed ((double) posterior->n_draws, 0);

  if (posterior->n_restarts > 0)
    ik_result_explain (part,
                       ngettext ("After a divergence, the draws were discarded and sampling "
                                 "started over with smaller steps (%zu time).",
                                 "After divergences, the draws were discarded and sampling started "
                                 "over with smaller steps (%zu times).",
                                 posterior->n_restarts),
                       posterior->n_restarts);
  ik_result_explain (part, _ ("After %s draws a chain, %s."), n_draws, diagnostics);
  if (fit->loo != NULL && posterior->n_kept < posterior->n_chains * posterior->n_draws)
    ik_result_explain (part, _ ("Cross-validation used %zu evenly spaced draws."),
                       posterior->n_kept);
}

static void
judge_run (IkResult *part, const IkIntervalFit *fit, const IkSampling *sampling)
{
  const IkPosterior *posterior = fit->posterior;
  g_autofree char *rhat = ik_format_fixed (posterior->convergence.rhat, 3);
  g_autofree char *bulk = ik_format_fixed (floor (posterior->convergence.ess_bulk), 0);
  g_autofree char *tail = ik_format_fixed (floor (posterior->convergence.ess_tail), 0);
  g_autofree char *diagnostics =
      g_strdup_printf (ngettext ("the highest R-hat was %s, the lowest bulk and tail ESS were %s "
                                 "and %s, and there was %zu divergence",
                                 "the highest R-hat was %s, the lowest bulk and tail ESS were %s "
                                 "and %s, and there were %zu divergences",
                                 posterior->n_divergences),
                       rhat, bulk, tail, posterior->n_divergences);

  explain_run (part, fit, diagnostics);
  if (posterior->lowest_ebfmi < LOWEST_EBFMI)
    ik_result_note (
        part, _ ("E-BFMI is %.2f, below %g, so the chains may have missed the posterior’s tails."),
        posterior->lowest_ebfmi, LOWEST_EBFMI);
  if (ik_posterior_is_reliable (posterior))
    return;
  ik_result_explain (part, _ ("The fit is not reliable."));
  ik_result_warn (part,
                  _ ("This fit is not reliable: %s. It needs R-hat up to %g, ESS from %d and no "
                     "divergence. %s"),
                  diagnostics, IK_RHAT_LIMIT, IK_ESS_LIMIT, advise (posterior, sampling));
  for (size_t i = 0; i < part->items->len; i++)
    {
      IkFigure *figure = ((IkItem *) part->items->pdata[i])->figure;

      if (figure != NULL)
        figure->warning = g_strdup (_ ("This fit is not reliable."));
    }
}

/* @axis is that of the figure of model and data. */
static gboolean
check_model (IkResult *part, const IkIntervalFit *fit, const IkReportRequest *request,
             const IkAxis *axis, IkWork *work, GError **error)
{
  guint64 seed = request->sampling->seed;

  if (!ik_predictive_checks_fill (part, fit, request->study, axis, seed, work, error)
      || !ik_loo_checks_fill (part, fit, request->study, seed, work, error))
    return FALSE;
  ik_prior_checks_fill (part, &fit->layout, seed, FALSE);
  return ik_prior_influence_fill (part, fit, work, error);
}

IkResult *
ik_fit_report_new (const IkIntervalFit *fit, const IkReportRequest *request, IkWork *work,
                   GError **error)
{
  const IkSampling *sampling = request->sampling;
  IkFigure *figure = ik_fit_figure_new (fit, work, error);
  g_autoptr (IkResult) part = NULL;

  if (figure == NULL)
    return NULL;
  part = ik_result_new (fit->model.name, _ (fit->model.title));
  ik_model_description_fill (part, &fit->layout);
  ik_fit_estimates_fill (part, fit);
  ik_fit_contrasts_fill (part, fit, request->study, &request->contrasts);
  ik_result_add (part,
                 (IkItem){ "summary", _ ("Parameters"),
                           _ ("Posterior mean, SD and 95% interval. A reliable fit has R-hat at "
                              "most 1.01 and an effective sample size (ESS) of at least 400."),
                           .table = tabulate_parameters (fit) });
  ik_result_add (part, (IkItem){ "fit", _ ("Model and data"),
                                 _ ("The observed intervals, under the density that the model "
                                    "predicts for the same writers."),
                                 .figure = figure });
  if (!ik_fit_writers_fill (part, fit, request->study, work, error)
      || (request->with_hesitations && fit->model.mixture
          && !ik_fit_hesitations_fill (part, fit, request->study, work, error)))
    return NULL;
  if (request->with_checks
      && !check_model (part, fit, request, &((IkPanel *) figure->panels->pdata[0])->x, work, error))
    return NULL;
  add_traces (part, fit->posterior);
  if (request->with_checks)
    ik_sampler_checks_fill (part, fit->posterior);
  ik_result_add (part,
                 (IkItem){ "run", _ ("Sampler diagnostics"),
                           _ ("The worst value over parameters or chains. Draws are per chain."),
                           IK_ITEM_FOLDED, .table = tabulate_run (fit, sampling) });
  ik_result_add (part, (IkItem){ "draws", _ ("Draws"),
                                 _ ("The population parameters after warm-up. In R: "
                                    "posterior::as_draws_df(read.csv(file, check.names = FALSE))"),
                                 request->exports_draws ? IK_ITEM_FOLDED : IK_ITEM_KEPT,
                                 tabulate_draws (fit->posterior) });
  judge_run (part, fit, sampling);
  return g_steal_pointer (&part);
}
