#pragma once

#include "measures/ik-corpus.h"
#include "project/ik-archive.h"

/* Window titles are never written, nor is anything that was typed outside a main window. */
void ik_corpus_encode (const IkCorpus *corpus, JsonObject *object, IkArchive *archive);
/* NULL if it is damaged. */
IkCorpus *ik_corpus_decode (JsonObject *object, const IkArchive *archive);
