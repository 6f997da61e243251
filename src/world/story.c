#include "world/story.h"

#include "base/names.h"
#include "document/json_writer.h"

#include <stdlib.h>
#include <string.h>

/* NULL when out of memory. */
static DioRole *role_of(DioStory *story, int32_t entity) {
    while (story->roles.count <= (size_t)entity)
        if (!DIO_APPEND(story->roles, (DioRole){0})) return NULL;
    return &story->roles.items[entity];
}

bool dio_story_add_waypoint(DioWorld *world, DioWaypoint waypoint) {
    DioStory *story = world->story;
    DioRole *role = role_of(story, waypoint.entity);
    if (waypoint.leads_to && !*waypoint.leads_to) waypoint.leads_to = NULL;
    /* With room for all to be near, a step needs no memory. */
    if (!role || !DIO_RESERVE(story->lookout.near, story->waypoints.count + 1) ||
        !DIO_APPEND(story->waypoints, waypoint))
        return false;
    role->waypoint = (uint32_t)story->waypoints.count;
    story->lookout.is_current = false;
    return true;
}

DioWaypoint *dio_story_waypoint(const DioWorld *world, int32_t entity) {
    const DioStory *story = world->story;
    uint32_t number = (size_t)entity < story->roles.count ? story->roles.items[entity].waypoint : 0;
    return number ? &story->waypoints.items[number - 1] : NULL;
}

bool dio_story_set_usable(DioWorld *world, int32_t entity, bool usable) {
    DioRole *role = role_of(world->story, entity);
    if (role) role->usable = usable;
    return role != NULL;
}

DioReporter dio_story_reporter(DioWorld *world) {
    if (!world->story->problems) world->story->problems = dio_diagnostics_create();
    return (DioReporter){.list = world->story->problems};
}

void dio_story_leave_for(DioWorld *world, const char *leads_to) {
    DioText *destination = &world->story->destination;
    if (!destination->length) dio_text_add(destination, leads_to, strlen(leads_to));
}

static void write_children(DioJson *json, const DioNode *parent) {
    for (size_t i = 0; dio_node_child(parent, i); i++) {
        const DioNode *node = dio_node_child(parent, i);
        const char *key = dio_node_key(node);
        if (node->type == DIO_NODE_TABLE) {
            dio_json_open_object(json, key);
            write_children(json, node);
            dio_json_close_object(json);
        } else if (node->type == DIO_NODE_ARRAY) {
            dio_json_open_array(json, key);
            write_children(json, node);
            dio_json_close_array(json);
        } else if (node->type == DIO_NODE_INTEGER || node->type == DIO_NODE_FLOAT) {
            dio_json_number(json, key, dio_node_number(node, 0));
        } else if (node->type == DIO_NODE_BOOLEAN) {
            dio_json_boolean(json, key, dio_node_boolean(node, false));
        } else {
            dio_json_string(json, key, dio_node_string(node, NULL));
        }
    }
}

static bool tell(DioStory *story, DioNews news) {
    return !story->keeps_news || DIO_APPEND(story->news, news);
}

bool dio_story_born(DioWorld *world, int32_t entity, size_t breed, const DioNode *properties) {
    DioStory *story = world->story;
    size_t start = story->news_text.length;
    if (story->keeps_news && dio_node_child(properties, 0)) {
        DioJson json = dio_json_start(&story->news_text, false);
        write_children(&json, properties);
        dio_json_finish(&json);
    }
    return !story->news_text.failed &&
           tell(story, (DioNews){DIO_NEWS_BORN, entity, breed, start, story->news_text.length - start});
}

bool dio_story_gone(DioWorld *world, int32_t entity) {
    DioWaypoint *waypoint = dio_story_waypoint(world, entity);
    if (waypoint) waypoint->entity = DIO_NONE;
    if ((size_t)entity < world->story->roles.count) world->story->roles.items[entity] = (DioRole){0};
    return tell(world->story, (DioNews){DIO_NEWS_GONE, entity});
}

bool dio_story_restart(DioWorld *world) {
    DioStory *story = world->story;
    story->waypoints.count = story->roles.count = story->lookout.near.count = 0;
    story->lookout.is_current = story->lookout.is_settled = false;
    story->lookout.has_restarted = true;
    return tell(story, (DioNews){DIO_NEWS_RESTART});
}

void dio_story_release(DioStory *story) {
    if (story->script) story->release_script(story->script);
    free(story->waypoints.items);
    free(story->roles.items);
    free(story->lookout.near.items);
    free(story->news.items);
    DioText *texts[] = {&story->news_text,   &story->caption, &story->status, &story->ending,
                        &story->destination, &story->carried, &story->saved,  &story->state_shown};
    for (size_t i = 0; i < DIO_COUNT(texts); i++) dio_text_release(texts[i]);
    dio_diagnostics_destroy(story->problems);
}
