#include "world/story.h"

#include "document/json_writer.h"

#include <stdlib.h>

bool dio_story_add_waypoint(DioWorld *world, DioWaypoint waypoint) {
    return DIO_APPEND(world->story->waypoints, waypoint);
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
    return tell(world->story, (DioNews){DIO_NEWS_GONE, entity});
}

bool dio_story_restart(DioWorld *world) {
    world->story->waypoints.count = 0;
    return tell(world->story, (DioNews){DIO_NEWS_RESTART});
}

void dio_story_release(DioStory *story) {
    if (story->script) story->release_script(story->script);
    free(story->waypoints.items);
    free(story->news.items);
    DioText *texts[] = {&story->news_text,   &story->caption, &story->status, &story->ending,
                        &story->destination, &story->carried, &story->saved};
    for (size_t i = 0; i < DIO_COUNT(texts); i++) dio_text_release(texts[i]);
    dio_diagnostics_destroy(story->problems);
}
