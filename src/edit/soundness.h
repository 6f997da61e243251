/* For a kind whose loader does not itself tell what is unfinished from what is broken. */
#ifndef DIO_EDIT_SOUNDNESS_H
#define DIO_EDIT_SOUNDNESS_H

#include "edit/editor.h"

/* A load that failed leaves a document unfinished if each of its errors is excused, and else broken. */
DioSoundness dio_judge_errors(const DioDiagnostics *problems, bool (*is_excused)(const DioDiagnostic *error));

#endif
