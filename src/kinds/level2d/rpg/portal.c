/* Portals: pairing them by name, the player's way through, and the wipe that hides it. */
#include "kinds/level2d/rpg/rpg.h"

static const double WIPES_FOR = 1; /* seconds to close, and as many to open */

static bool is_paired(const DioRpgPortal *portal) {
    return portal->next != portal && portal->next->next == portal && !portal->next->actor.gone;
}

/* Only a first touch counts, so the portal that the player arrives on waits until it has been left. */
static void touch_portal(DioScene *scene, DioActor *actor) {
    DioRpgGame *game = dio_rpg_game(scene);
    DioRpgPortal *portal = (DioRpgPortal *)actor;
    bool entered = game->step >= portal->untouched_from;
    portal->untouched_from = game->step + 2;
    if (!entered || !is_paired(portal) || game->passage.to) return;
    game->passage = (DioRpgPassage){portal->next, scene->time};
    game->dialogue.speaker = NULL;
    dio_actor_emit(scene, actor, "portal");
}

void dio_rpg_step_passage(DioScene *scene) {
    DioRpgPassage *passage = &dio_rpg_game(scene)->passage;
    if (!passage->to || !dio_rpg_is_due(scene, passage->began_at + WIPES_FOR * (passage->arrived ? 2 : 1)))
        return;
    if (passage->arrived) {
        passage->to = NULL;
    } else {
        passage->arrived = true;
        dio_actor_teleport(scene, scene->player, dio_actor_centre(&passage->to->actor));
    }
}

/* Row by row, so that the circle's edge is as coarse as the art. */
void dio_rpg_draw_wipe(const DioScene *scene, const DioView *view) {
    const double rows = 200;
    const DioRpgPassage *passage = &dio_rpg_game(scene)->passage;
    if (!passage->to) return;
    DioBox stage = view->list->stage;
    DioVec2 size = dio_box_size(stage);
    DioVec2 centre = dio_view_point(view, dio_actor_centre(scene->player));
    double past_closing = (view->time - passage->began_at) / WIPES_FOR - 1;
    double radius = dio_clamp(passage->arrived ? past_closing : -past_closing, 0, 1) * dio_length(size) / 2;
    double pixel = dio_max(round(size.y / rows), 1);
    for (int32_t row = 0; row * pixel < size.y; row++) {
        double top = stage.min.y + row * pixel;
        double rise = top + pixel / 2 - centre.y;
        double half = round(sqrt(dio_max(radius * radius - rise * rise, 0)) / pixel) * pixel;
        double left = dio_clamp(centre.x - half, stage.min.x, stage.max.x);
        double right = dio_clamp(centre.x + half, stage.min.x, stage.max.x);
        dio_draw_box(view->list, (DioBox){{stage.min.x, top}, {left, top + pixel}}, DIO_BLACK);
        dio_draw_box(view->list, (DioBox){{right, top}, {stage.max.x, top + pixel}}, DIO_BLACK);
    }
}

/* Doors a unit high stand on its lower edge, over the wall that they are in. */
static void trace_portal(const DioScene *scene, const DioActor *actor, const DioView *view) {
    DioBox picture = actor->picture;
    picture.min.y = dio_min(picture.min.y, picture.max.y - 1);
    view->list->layer++;
    dio_look_draw(&scene->looks, dio_looks_find(&scene->looks, "door"), 0,
                  dio_actor_place(actor, picture, view), DIO_WHITE, view);
    view->list->layer--;
}

static const DioActorType portal_type = {"Portal", DIO_LOCKS, sizeof(DioRpgPortal), .touch = touch_portal,
                                         .trace = trace_portal};

void dio_rpg_add_portal(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties) {
    (void)properties;
    if (!*region->name) {
        dio_error(scene->reporter, "missing-key", region->node->span, "the portal has no \"name\"");
        dio_set_fix(scene->reporter, "give it and the portal that it leads to the same name");
        return;
    }
    DioRpgPortal *portal = (DioRpgPortal *)dio_actor_add_region(scene, &portal_type, region);
    if (portal->actor.gone) return;
    DioNames *names = &dio_rpg_game(scene)->portals;
    int32_t known = dio_names_find(names, region->name);
    if (known == DIO_NONE) scene->arena.failed |= !dio_names_set(names, region->name, portal->actor.index);
    DioRpgPortal *first = known == DIO_NONE ? portal : (DioRpgPortal *)scene->actors.items[known];
    portal->next = first->next;
    first->next = portal;
    first->count++;
}

void dio_rpg_check_portals(DioScene *scene) {
    for (size_t i = 0; i < scene->actors.count; i++) {
        const DioActor *actor = scene->actors.items[i];
        size_t count = actor->type == &portal_type ? ((const DioRpgPortal *)actor)->count : 0;
        if (count == 0 || count == 2) continue;
        DioSpan span = dio_node_find(actor->region->node, "name")->span;
        dio_scope_enter(scene->reporter, "category", actor->region->category, 0);
        if (count == 1) {
            dio_warning(scene->reporter, "unpaired-portal", span,
                        "no other portal is named \"%s\", so this one does nothing", actor->region->name);
        } else {
            dio_warning(scene->reporter, "unpaired-portal", span,
                        "%zu portals are named \"%s\", so they do nothing", count, actor->region->name);
        }
        dio_set_fix(scene->reporter, "give each name to exactly two portals");
        dio_scope_leave(scene->reporter);
    }
}
