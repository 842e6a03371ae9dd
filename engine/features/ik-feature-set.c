#include "config.h"

#include "features/ik-feature-set.h"

#include <glib/gi18n.h>

#include "base/ik-text.h"

static const IkFeatureSet *const sets[] = {
  &ik_affect_set,
  &ik_process_set,
  &ik_classic_set,
};

const IkFeatureSet *
ik_feature_set_get_nth (size_t index)
{
  return index < G_N_ELEMENTS (sets) ? sets[index] : NULL;
}

/* Like an interned text, it is made once and lasts. */
static const IkFeature *
at_threshold (const IkFeature *feature, double threshold_ms)
{
  static GMutex lock;
  static GHashTable *made;
  g_autofree char *name = isnan (threshold_ms)
                              ? g_strconcat (feature->name, "_own", NULL)
                              : g_strdup_printf ("%s_%.0fms", feature->name, threshold_ms);
  IkFeature *own;

  g_mutex_lock (&lock);
  made = made != NULL ? made : g_hash_table_new (g_str_hash, g_str_equal);
  own = g_hash_table_lookup (made, name);
  if (own == NULL)
    {
      own = g_memdup2 (feature, sizeof *feature);
      own->name = ik_text_intern (name);
      own->threshold_ms = threshold_ms;
      g_hash_table_insert (made, (char *) own->name, own);
    }
  g_mutex_unlock (&lock);
  return own;
}

GPtrArray *
ik_feature_set_list (const IkFeatureSet *self, const IkFeatureOptions *options)
{
  size_t n_plain = self->n_features - self->n_per_threshold;
  GPtrArray *features = g_ptr_array_new ();

  for (size_t i = 0; i < n_plain; i++)
    g_ptr_array_add (features, (void *) self->get_feature (i));
  for (size_t t = 0; t < options->n_thresholds; t++)
    for (size_t i = n_plain; i < self->n_features; i++)
      g_ptr_array_add (features,
                       (void *) at_threshold (self->get_feature (i), options->thresholds_ms[t]));
  return features;
}

/* From “_2000ms” or “_own”; 0 from anything else. */
static double
read_threshold (const char *suffix)
{
  size_t n_digits = *suffix == '_' && suffix[1] != '0' ? strspn (suffix + 1, "0123456789") : 0;

  if (g_str_equal (suffix, "_own"))
    return NAN;
  return n_digits > 0 && n_digits < 10 && g_str_equal (suffix + 1 + n_digits, "ms")
             ? g_ascii_strtod (suffix + 1, NULL)
             : 0;
}

const IkFeature *
ik_feature_find (const char *name)
{
  for (size_t i = 0; i < G_N_ELEMENTS (sets); i++)
    for (size_t j = 0; j < sets[i]->n_features; j++)
      {
        const IkFeature *feature = sets[i]->get_feature (j);
        gboolean is_plain = j < sets[i]->n_features - sets[i]->n_per_threshold;
        const char *rest =
            g_str_has_prefix (name, feature->name) ? name + strlen (feature->name) : NULL;

        if (rest != NULL && is_plain && *rest == '\0')
          return feature;
        if (rest != NULL && !is_plain && read_threshold (rest) != 0)
          return at_threshold (feature, read_threshold (rest));
      }
  return NULL;
}

char *
ik_feature_dup_title (const IkFeature *self)
{
  static const char *const formats[] = { [IK_STATISTIC_NONE] = N_ ("%s"),
                                         [IK_STATISTIC_MEAN] = N_ ("%s, mean"),
                                         [IK_STATISTIC_SD] = N_ ("%s, SD"),
                                         [IK_STATISTIC_MEDIAN] = N_ ("%s, median"),
                                         [IK_STATISTIC_VARIANCE] = N_ ("%s, variance") };
  g_autofree char *title = g_strdup_printf (_ (formats[self->statistic]), _ (self->title));
  g_autofree char *threshold = ik_format_fixed (self->threshold_ms, 0);

  if (isnan (self->threshold_ms))
    return g_strdup_printf (_ ("%s (own threshold)"), title);
  return self->threshold_ms > 0 ? g_strdup_printf (_ ("%s (%s ms)"), title, threshold)
                                : g_steal_pointer (&title);
}
