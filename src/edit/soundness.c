#include "edit/soundness.h"

DioSoundness dio_judge_errors(const DioDiagnostics *problems,
                              bool (*is_excused)(const DioDiagnostic *error)) {
    if (!problems) return DIO_BROKEN;
    size_t excused = 0;
    for (size_t i = 0; i < dio_diagnostics_count(problems); i++) {
        const DioDiagnostic *problem = dio_diagnostics_get(problems, i);
        excused += problem->severity == DIO_SEVERITY_ERROR && is_excused(problem);
    }
    return excused == dio_diagnostics_total(problems, DIO_SEVERITY_ERROR) ? DIO_UNFINISHED : DIO_BROKEN;
}
