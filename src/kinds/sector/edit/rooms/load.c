/* Loads a level that is being edited, which need not be ready to play. */
#include "kinds/sector/edit/rooms/site.h"
#include "kinds/sector/kind.h"

static DioWorld *load_world(const DioLoad *load) {
    DioWorld *world = dio_world_create(&dio_sector_kind);
    if (world && dio_sector_kind.load(world, load)) return world;
    if (load->reporter->error_count == 0) dio_report_out_of_memory(load->reporter);
    dio_world_destroy(world);
    return NULL;
}

/* The level with its player in the first sector that has room. */
static const DioNode *with_stand_in(DioSurvey *survey) {
    const DioNode *player = survey->player.node;
    if (player && player->type != DIO_NODE_TABLE) return NULL;
    for (const DioSurveySector *sector = survey->sectors; sector < survey->sectors + survey->sector_count;
         sector++) {
        DioVec2 at = dio_nearest_inside(sector, dio_box_centre(sector->box));
        if (!dio_survey_contains(sector, at)) continue;
        player = dio_with_name(&survey->arena, player, "sector", sector->name);
        player = dio_with_number(&survey->arena, player, "x", at.x);
        player = dio_with_number(&survey->arena, player, "y", at.y);
        player = dio_with_number(
            &survey->arena, player, "z",
            (dio_survey_height(&sector->flats[0], at) + dio_survey_height(&sector->flats[1], at)) / 2);
        return dio_with(&survey->arena, survey->root, "player", *player);
    }
    return NULL;
}

DioSoundness dio_load_edited_level(DioLevelMemory *memory, const DioLoad *load, DioWorld **world) {
    DioLoad request = *load;
    request.kept = &memory->images;
    *world = load_world(&request);
    if (*world) return DIO_SOUND;
    /* Either want is one error. */
    if (!load->root || load->reporter->error_count != 1) return DIO_BROKEN;
    const DioNode *sectors = dio_node_find(load->root, "sectors");
    if (!sectors || (sectors->type == DIO_NODE_ARRAY && sectors->count == 0)) return DIO_UNFINISHED;
    DioSurvey survey = {0};
    request.reporter = &(DioReporter){.file = load->reporter->file};
    request.root = dio_survey_read(&survey, load->root) ? with_stand_in(&survey) : NULL;
    if (request.root) *world = load_world(&request);
    dio_survey_release(&survey);
    return *world ? DIO_UNFINISHED : DIO_BROKEN;
}

void dio_level_memory_release(DioLevelMemory *memory) {
    dio_kept_images_release(&memory->images);
}
