/* The tree of elements: which tag each is, and where it may stand. */
#include "base/suggest.h"
#include "kinds/terrain/read/reader.h"

#include <string.h>

enum { MOST_SUPPLIED = 2 }; /* a player and a camera */
static const uint32_t NEVER_SPAWNED =
    DIO_PART_BIT(TERRAIN) | DIO_PART_BIT(GROUP) | DIO_PART_BIT(EXCLUSION) | DIO_PART_BIT(GRAMMAR);

const DioRecipeRow *dio_recipe_named(const char *name) {
    for (const DioRecipeRow *row = dio_recipes; row->name; row++)
        if (dio_equal_ignoring_case(name, row->name) ||
            (row->old_name && dio_equal_ignoring_case(name, row->old_name)))
            return row;
    return NULL;
}

static const DioRecipe *users_recipe(const DioSceneReader *reader, const char *name, size_t among) {
    for (size_t i = 0; i < among; i++)
        if (dio_equal_ignoring_case(name, reader->recipes[i].name)) return &reader->recipes[i];
    return NULL;
}

static const DioRecipeRow *base_of(const DioRecipe *recipe) {
    return dio_recipe_named(recipe->base ? recipe->base : "GameObject");
}

/* The caller's array has the stride of the header that it was compiled with. */
static bool copy_recipes(DioSceneReader *reader) {
    const DioLoadOptions *options = &reader->load->options;
    reader->recipes = DIO_NEW(reader->arena, DioRecipe, options->recipe_count);
    for (size_t i = 0; reader->recipes && i < options->recipe_count; i++) {
        DioRecipe *recipe = &reader->recipes[i];
        recipe->struct_size = sizeof *recipe;
        if (options->recipes)
            dio_copy_sized(recipe, (const char *)options->recipes + i * options->recipes->struct_size);
        const DioRecipeRow *base = base_of(recipe);
        const char *problem = !recipe->name || !*recipe->name ? "has no name"
                              : dio_recipe_named(recipe->name) || users_recipe(reader, recipe->name, i)
                                  ? "has a name that is taken"
                              : !base || base->parts & (NEVER_SPAWNED | DIO_PART_BIT(SCENE))
                                  ? "has a base that is no entity's tag"
                                  : NULL;
        if (problem)
            dio_error(reader->reporter, "bad-option", DIO_NO_SPAN, "the program's recipe %zu %s", i, problem);
        if (problem || !(recipe->name = dio_arena_string(reader->arena, recipe->name, strlen(recipe->name))))
            return false;
    }
    return reader->recipes != NULL;
}

static void report_unknown_tag(DioSceneReader *reader, const DioNode *node) {
    dio_note_unfinished(reader); /* a program may know the tag */
    if (!dio_error(reader->reporter, "unknown-tag", node->key_span, "unknown tag <%s>", node->key)) return;
    DioSuggestion suggestion = {.wanted = node->key};
    for (size_t i = 0; i < reader->load->options.recipe_count; i++)
        dio_suggestion_offer(&suggestion, reader->recipes[i].name);
    for (size_t i = 0; i < reader->load->breed_count; i++)
        dio_suggestion_offer(&suggestion, reader->load->breeds[i].name);
    for (const DioRecipeRow *row = dio_recipes; row->name; row++)
        dio_suggestion_offer(&suggestion, row->name);
    const char *light =
        dio_nearest_name(node->key, (const char *const[]){"Sun", "DirectionalLight", "AmbientLight", NULL});
    if (light)
        dio_set_fix(reader->reporter, "write <GameObject ambient-light=\"...\" directional-light=\"...\">");
    if (!light) dio_did_you_mean(reader->reporter, suggestion.best);
}

/* Whether an element of this recipe is read here at all. */
static bool may_stand(DioSceneReader *reader, const DioRecipeRow *recipe, const DioNode *node,
                      const DioDraft *parent) {
    if (!parent) return true;
    bool in_template = parent->element->in_template || parent->parts[DIO_PART_GROUP];
    if (recipe->parts & DIO_PART_BIT(SCENE) || (in_template && recipe->parts & NEVER_SPAWNED)) {
        dio_error(reader->reporter, "misplaced", node->key_span, "<%s> cannot stand inside a %s",
                  recipe->name, in_template ? "group" : "scene");
        return false;
    }
    if (!dio_is_template(parent) || parent->recipe == dio_recipes) return true;
    dio_warning(reader->reporter, "no-effect", node->key_span,
                "<%s> is ignored: a <%s> template has no children", recipe->name, parent->element->recipe);
    dio_set_fix(reader->reporter, "put both in a <GameObject>");
    return false;
}

static DioDraft *add_draft(DioSceneReader *reader, const DioRecipeRow *recipe, const DioNode *node,
                           DioDraft *parent) {
    DioDraft *draft = &reader->drafts[reader->count];
    DioElement *element = &reader->elements[reader->count++];
    bool in_group = parent && parent->parts[DIO_PART_GROUP];
    bool in_entity = parent && !in_group && !parent->parts[DIO_PART_SCENE];
    const DioRecipe *custom = users_recipe(reader, node->key, reader->load->options.recipe_count);
    const DioTerrainBreed *breed =
        custom || dio_recipe_named(node->key) ? NULL : dio_terrain_breed_named(reader, node->key);
    *element = (DioElement){custom  ? custom->name
                            : breed ? breed->defined->name
                                    : recipe->name,
                            "",
                            "",
                            "",
                            "",
                            "",
                            "",
                            node->key_span,
                            .parent = in_entity ? parent->host->element : NULL,
                            .extent = 1,
                            .merged = in_entity && recipe->merges && !custom,
                            .in_template = in_group || (in_entity && parent->element->in_template),
                            .local = DIO_NO_TRANSFORM,
                            .world = DIO_IDENTITY,
                            .is_sprite = recipe->is_sprite,
                            .breed = breed,
                            .custom = custom};
    *draft = (DioDraft){element, recipe, in_entity || in_group ? parent->host : NULL,
                        element->merged ? parent->host : draft};
    dio_speak_of(reader, draft);
    dio_read_settings(reader, draft, node);
    dio_speak_of(reader, NULL);
    return draft;
}

static void read_element(DioSceneReader *reader, const DioNode *node, DioDraft *parent) {
    const DioRecipe *custom = users_recipe(reader, node->key, reader->load->options.recipe_count);
    const DioRecipeRow *recipe = custom ? base_of(custom) : dio_recipe_named(node->key);
    if (!recipe && dio_terrain_breed_named(reader, node->key)) recipe = dio_recipes;
    if (recipe && !may_stand(reader, recipe, node, parent)) return;
    if (!recipe) report_unknown_tag(reader, node);
    /* An unknown tag stands as an empty entity, so that what is in it and round it is checked. */
    DioDraft *draft = recipe ? add_draft(reader, recipe, node, parent)
                             : add_draft(reader, dio_recipes,
                                         &(DioNode){.key = node->key, .key_span = node->key_span}, parent);
    for (uint32_t i = 0; i < node->count && !dio_reader_failed(reader); i++)
        if (node->children[i].type == DIO_NODE_TABLE) read_element(reader, &node->children[i], draft);
    draft->element->extent = reader->count - (size_t)(draft - reader->drafts);
}

static size_t count_elements(const DioNode *node) {
    size_t count = 0;
    for (uint32_t i = 0; i < node->count; i++)
        if (node->children[i].type == DIO_NODE_TABLE) count += 1 + count_elements(&node->children[i]);
    return count;
}

bool dio_read_elements(DioSceneReader *reader, const DioNode *scenes) {
    if (!scenes->count) {
        dio_error(reader->reporter, "no-scene", (DioSpan){0, 0}, "there is no <Scene> element");
        dio_set_fix(reader->reporter,
                    "put the world between <Scene> and </Scene>, outside any comment or script");
        return false;
    }
    size_t most = count_elements(scenes) + MOST_SUPPLIED;
    reader->elements = DIO_NEW(reader->arena, DioElement, most);
    reader->drafts = DIO_NEW(&reader->scratch, DioDraft, most);
    if (!reader->elements || !reader->drafts || !copy_recipes(reader)) return false;
    for (uint32_t i = 0; i < scenes->count && !dio_reader_failed(reader); i++)
        read_element(reader, &scenes->children[i], NULL);
    return !dio_reader_failed(reader);
}

DioDraft *dio_supply_element(DioSceneReader *reader, const char *recipe) {
    return add_draft(reader, dio_recipe_named(recipe), &(DioNode){.key = recipe, .key_span = DIO_NO_SPAN},
                     NULL);
}
