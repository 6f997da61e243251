/* From the names in a foreign level to our categories and rule sets. Every name here may be NULL. */
#ifndef DIO_LEVEL2D_IMPORT_CATEGORIES_H
#define DIO_LEVEL2D_IMPORT_CATEGORIES_H

#include "kinds/level2d/import/draft.h"
#include "kinds/level2d/rules.h"

#include <string.h>

bool dio_names_wall(const char *name);
bool dio_names_passage(const char *name); /* ladders, water and the like */

/* These forgive letter case, separators and a plural, and give NULL for no category. */
const DioCategoryRule *dio_any_category(const char *name); /* in whichever rule set */
/* With `dio_no_rules`, in whichever rule set too. */
const DioCategoryRule *dio_object_category(const DioRules *rules, const DioDraftObject *object);

static inline bool dio_category_is(const DioCategoryRule *rule, const char *name) {
    return rule && strcmp(rule->name, name) == 0;
}
/* Whether two that touch are as good as one. */
bool dio_category_is_area(const DioCategoryRule *rule);

/* NULL after an error. */
const DioRules *dio_draft_choose_rules(DioDraft *draft);

#endif
