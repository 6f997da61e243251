/* A site's life, from opening to the loader's trial. */
#include "kinds/sector/edit/rooms/site.h"

#include "kinds/sector/toml/toml_level.h"

#include <stdlib.h>
#include <string.h>

bool dio_site_refuse(DioSite *site, const char *format, ...) {
    if (site->refused) return false;
    va_list arguments;
    va_start(arguments, format);
    dio_vformat(site->remodel->refusal, sizeof site->remodel->refusal, format, arguments);
    va_end(arguments);
    site->refused = true;
    return false;
}

bool dio_site_takes_parts(DioSite *site, const DioLevelPart *parts, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!dio_survey_has(site->was, parts[i]))
            return dio_site_refuse(site, "That is no longer in the level.");
    return true;
}

bool dio_site_takes_point(DioSite *site, DioVec2 at) {
    return (fabs(at.x) <= DIO_LARGEST_NUMBER && fabs(at.y) <= DIO_LARGEST_NUMBER) ||
           dio_site_refuse(site, "That is too far away.");
}

static void list_item(DioSite *site, DioPartType type, DioSurveyItem item) {
    site->arena->failed |= !DIO_APPEND(site->items, (DioSiteItem){type, item, item.spot});
}

bool dio_site_open(DioSite *site, DioRemodel *remodel, int32_t spare) {
    const DioSurvey *was = remodel->survey;
    *site = (DioSite){remodel, was, .arena = &site->now.arena};
    remodel->refusal[0] = '\0';
    remodel->made = (DioVertexId){0};
    remodel->made_count = 0;
    if (!was->root || !dio_survey_read(&site->now, was->root)) return dio_site_refuse(site, "Out of memory.");
    DioSurveySector *sectors = DIO_NEW(site->arena, DioSurveySector, was->sector_count + spare);
    site->rooms = DIO_NEW(site->arena, DioSiteRoom, was->sector_count + spare);
    if (!sectors || !site->rooms) return false;
    for (int32_t i = 0; i < was->sector_count; i++) {
        sectors[i] = site->now.sectors[i];
        site->rooms[i] = (DioSiteRoom){was, DIO_NONE, sectors[i].flats[0].z};
        for (int32_t j = 0; j < sectors[i].thing_count; j++)
            list_item(site, DIO_PART_THING, sectors[i].things[j]);
    }
    site->now.sectors = sectors;
    for (int32_t i = 0; i < was->light_count; i++) list_item(site, DIO_PART_LIGHT, was->lights[i]);
    list_item(site, DIO_PART_PLAYER, was->player);
    return !site->arena->failed;
}

static DioDiagnostics *faults_of(DioSite *site, const DioNode *root) {
    DioReporter reporter = {dio_diagnostics_create(), "", dio_document_source(site->remodel->document)};
    if (reporter.list && dio_try_level_tree(root, &reporter)) return reporter.list;
    site->arena->failed = true;
    dio_diagnostics_destroy(reporter.list);
    return NULL;
}

/* Errors of one code, and with its very message if that is not NULL. */
static int count_alike(const DioDiagnostics *list, const char *code, const char *message) {
    int count = 0;
    for (size_t i = 0; i < dio_diagnostics_count(list); i++) {
        const DioDiagnostic *other = dio_diagnostics_get(list, i);
        count += other->severity == DIO_SEVERITY_ERROR && strcmp(other->code, code) == 0 &&
                 (!message || strcmp(other->message, message) == 0);
    }
    return count;
}

/* An error of a kind that one list has more of than the other, or NULL. */
static const DioDiagnostic *extra_error(const DioDiagnostics *list, const DioDiagnostics *other,
                                        bool overlaps) {
    for (size_t i = 0; i < dio_diagnostics_count(list); i++) {
        const DioDiagnostic *fault = dio_diagnostics_get(list, i);
        if (fault->severity == DIO_SEVERITY_ERROR && (overlaps || strcmp(fault->code, "overlap") != 0) &&
            count_alike(list, fault->code, NULL) > count_alike(other, fault->code, NULL) &&
            count_alike(other, fault->code, fault->message) == 0)
            return fault;
    }
    return NULL;
}

/* Mending one error may bring others to light, so that is never refused. */
static void try_tree(DioSite *site, const DioNode *root) {
    DioDiagnostics *after = faults_of(site, root);
    bool faulty = after && dio_diagnostics_total(after, DIO_SEVERITY_ERROR) > 0;
    DioDiagnostics *before = faulty ? faults_of(site, site->was->root) : NULL;
    const DioDiagnostic *fault = before ? extra_error(after, before, true) : NULL;
    if (fault && (site->was->sector_count == 0 || !extra_error(before, after, false)))
        dio_site_refuse(site, "That would break the level: %s.", fault->message);
    dio_diagnostics_destroy(before);
    dio_diagnostics_destroy(after);
}

/* A tilted flat's `z` is its height at the first vertex, which may be another by now. */
static void anchor_tilts(DioSite *site) {
    for (int32_t i = 0; i < 2 * site->now.sector_count; i++) {
        DioSurveyFlat *flat = &site->now.sectors[i / 2].flats[i % 2];
        const DioSurveyLoop *border = dio_border_of(&site->now.sectors[i / 2]);
        if (!flat->tilted || border->count == 0) continue;
        double change = dio_tidy_number(dio_survey_height(flat, border->walls[0].at) - flat->z);
        flat->z += change;
        flat->to += change;
        flat->rise -= change;
    }
}

static bool goes_on(const DioSite *site) {
    return !site->refused && !site->arena->failed;
}

bool dio_site_close(DioSite *site) {
    if (goes_on(site)) anchor_tilts(site);
    if (goes_on(site)) dio_site_join(site);
    if (goes_on(site)) dio_site_house_items(site);
    const DioNode *root = goes_on(site) ? dio_site_tree(site) : NULL;
    if (goes_on(site)) try_tree(site, root);
    if (site->arena->failed) {
        site->refused = false;
        dio_site_refuse(site, "Out of memory.");
    }
    if (!site->refused) dio_note_differences(site->remodel->document, site->was->root, root);
    free(site->items.items);
    dio_survey_release(&site->now);
    return !site->refused;
}
