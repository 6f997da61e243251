/* A sector level's text, with what operations on it need. */
#ifndef DIO_TESTS_REMODELS_H
#define DIO_TESTS_REMODELS_H

#include "kinds/sector/edit/rooms/remodel.h"
#include "support/testing.h"

#define OUTLINE(...)                                                                                         \
    ((DioSketch){(const DioVec2[]){__VA_ARGS__}, DIO_COUNT(((const DioVec2[]){__VA_ARGS__}))})
#define OBLONG(left, top, right, bottom) OUTLINE({left, top}, {right, top}, {right, bottom}, {left, bottom})
#define ONE(type, ...) &(DioLevelPart){DIO_PART_##type, {__VA_ARGS__}}, 1

typedef struct Works {
    DioRemodel remodel;
    DioSurvey survey;
} Works;

static inline const char *works_text(const Works *works) {
    return dio_document_source(works->remodel.document)->text;
}

static inline void works_read(Works *works) {
    REQUIRE(dio_survey_read(&works->survey, dio_document_root(works->remodel.document)));
}

static inline DioRemodel *works_open(Works *works, const char *text) {
    DioBytes bytes = {(const uint8_t *)text, strlen(text)};
    *works = (Works){{dio_document_open(&dio_toml_syntax, bytes, &(DioReporter){.file = ""}), &works->survey,
                      DIO_ALL_HEIGHTS}};
    REQUIRE(works->remodel.document);
    works_read(works);
    return &works->remodel;
}

static inline void works_close(Works *works) {
    dio_survey_release(&works->survey);
    dio_document_close(works->remodel.document);
}

/* Takes what an operation gave, which must be true. */
static inline void works_commit(Works *works, bool done) {
    if (!done) FAIL("refused: %s", works->remodel.refusal);
    DioReporter reporter = {dio_diagnostics_create(), ""};
    if (!dio_document_commit(works->remodel.document, "Edit", false, &reporter))
        FAIL("not committed: %s", dio_diagnostics_get(reporter.list, 0)->message);
    dio_diagnostics_destroy(reporter.list);
    works_read(works);
}

#endif
