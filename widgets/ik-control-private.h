#pragma once

#include "ik-prose.h"
#include "ik-settings-form.h"

/* Ties the widgets of one setting to it. Its row owns it. */
typedef struct
{
  IkSettingsForm *form;
  IkSettings *settings;
  const IkSetting *setting;
  GtkWidget *row;
  GPtrArray *names, *titles; /* the values on offer, of which "" is none, and how they are shown */
  GPtrArray *parts;          /* its check buttons or entries */
  IkTable *table;            /* whose levels it offers, if those follow another setting */
} IkControl;

const char *const *ik_control_get_values (const IkControl *self);
/* FALSE if the setting refuses it. */
gboolean ik_control_store_list (const IkControl *self, const char *const *values);
gboolean ik_control_store (const IkControl *self, const char *value);

/* A title with @beside, which may be NULL, over @wide and a remark. */
GtkWidget *ik_tall_row_new (const char *title, const char *remark, GtkWidget *beside,
                            GtkWidget *wide);

/* Remakes the check rows of an expander, after its offer has changed. */
void ik_control_remake_checks (IkControl *self);

/* Each returns a row, or a whole group of rows. */
GtkWidget *ik_control_make_switch (IkControl *self);
GtkWidget *ik_control_make_combo (IkControl *self);
GtkWidget *ik_control_make_checks (IkControl *self);
GtkWidget *ik_control_make_spin (IkControl *self);
GtkWidget *ik_control_make_number (IkControl *self);
GtkWidget *ik_control_make_text (IkControl *self);
GtkWidget *ik_control_make_statements (IkControl *self);
GtkWidget *ik_control_make_files (IkControl *self);
GtkWidget *ik_control_make_recoding (IkControl *self);
