/* What an edit does to a sector level's text. Each operation notes the fewest changes that it can in the
 * document, for the caller to commit, or gives false with a reason and notes none. Walls become portals,
 * stacks and walls again by themselves, and a level that was sound stays sound. One operation to a commit. */
#ifndef DIO_SECTOR_EDIT_REMODEL_H
#define DIO_SECTOR_EDIT_REMODEL_H

#include "edit/editor.h"
#include "kinds/sector/edit/rooms/survey.h"
#include "kinds/sector/toml/kept_images.h"

/* Start one as `{document, survey, heights}`. It owns nothing. */
typedef struct DioRemodel {
    DioDocument *document;
    const DioSurvey *survey; /* of the document as it stands */
    DioRange heights;        /* chooses among stacked rooms, as in dio_survey_locate */
    char refusal[200];       /* a sentence, after an operation that gave false */
    /* Where what is new will be after the commit: `made_count` sectors from `made.sector`; a pillar's loop; a
     * new vertex; a thing's sector and index; a light's index. */
    DioVertexId made;
    int32_t made_count;
} DioRemodel;

typedef enum DioPartType {
    DIO_PART_VERTEX,
    DIO_PART_WALL,
    DIO_PART_LOOP,
    DIO_PART_SECTOR,
    DIO_PART_FLOOR,
    DIO_PART_CEILING,
    DIO_PART_THING, /* or a spot; `index` among its sector's */
    DIO_PART_LIGHT, /* `index` alone */
    DIO_PART_PLAYER
} DioPartType;

typedef struct DioLevelPart {
    DioPartType type;
    DioVertexId id;
} DioLevelPart;

/* Points in either winding, which may be concave; the last joins the first. */
typedef struct DioSketch {
    const DioVec2 *points;
    int32_t count;
} DioSketch;

/* Beside other sectors it is joined to them; inside one, it is an inner sector. The level's first gets the
 * player. */
bool dio_remodel_draw(DioRemodel *remodel, DioSketch sketch);
bool dio_remodel_pillar(DioRemodel *remodel, DioSketch sketch);
/* A bridge or balcony in a room, with the top of its deck at `z`. Makes the sector over it, then the one
 * under it. A NaN for `z` takes the floor of a raised neighbour that it meets, or else half the room's
 * height. */
bool dio_remodel_bridge(DioRemodel *remodel, DioSketch sketch, double z, double thickness);
/* Opens a room's ceiling, or its floor, with flat portals: into the room that lies beyond the outline, by a
 * shaft if there is a gap, or else into a new storey of that outline. */
bool dio_remodel_opening(DioRemodel *remodel, DioSketch sketch, bool upwards);

/* Vertices take along those that they are joined to, and sectors their inner sectors and what they hold.
 * Things, lights and the player go into the sector that they come to, as high above its floor as before. */
bool dio_remodel_move(DioRemodel *remodel, const DioLevelPart *parts, size_t count, DioVec2 by);
/* For a preview: every vertex that such a move would shift, and where to. False when out of memory. */
typedef struct DioVertexMove {
    DioVertexId id;
    DioVec2 to;
} DioVertexMove;
typedef DIO_LIST(DioVertexMove) DioVertexMoves;
bool dio_survey_moves(const DioSurvey *survey, const DioLevelPart *parts, size_t count, DioVec2 by,
                      DioVertexMoves *moves);
/* Raises floors, ceilings, whole sectors, things, lights and the player. */
bool dio_remodel_raise(DioRemodel *remodel, const DioLevelPart *parts, size_t count, double by);
/* Adds a vertex at the wall's point nearest to `at`, on both of its sides. */
bool dio_remodel_split(DioRemodel *remodel, DioVertexId wall, DioVec2 at);
/* Removes vertices, pillars and fences (as loops), sectors, things and lights. */
bool dio_remodel_delete(DioRemodel *remodel, const DioLevelPart *parts, size_t count);

/* Gives walls, loops, floors, ceilings, or the walls of sectors an image. A bare name keeps the size and
 * offset that were there. On a wall `z` picks the band or step at that height; a NaN means all that show. */
bool dio_remodel_texture(DioRemodel *remodel, const DioLevelPart *parts, size_t count, const char *texture,
                         double z);
bool dio_remodel_rename(DioRemodel *remodel, int32_t sector, const char *name);

/* A name with no definition gets one, as a sprite of that image. The thing stands on the floor. */
bool dio_remodel_add_thing(DioRemodel *remodel, const char *name, DioVec2 at);
bool dio_remodel_add_spot(DioRemodel *remodel, DioVec2 at);
bool dio_remodel_add_light(DioRemodel *remodel, DioVec2 at);
bool dio_remodel_place_player(DioRemodel *remodel, DioVec2 at, double angle); /* a NaN keeps the angle */

/* Sectors, with their inner sectors, things and lights, or things and lights alone, as TOML. */
void dio_survey_copy(const DioSurvey *survey, const DioLevelPart *parts, size_t count, DioText *text);
/* Puts the text's least x and y at `at`. The text may be anything. */
bool dio_remodel_paste(DioRemodel *remodel, const char *text, DioVec2 at);

/* What one load keeps for the next: decoded images, while their files are unchanged. Empty when zeroed.
 * Worlds borrow nothing from it. */
typedef struct DioLevelMemory {
    DioKeptImages images;
} DioLevelMemory;
/* For DioEditor.load. A level that only lacks sectors or a place for the player is unfinished; in the second
 * case it still gives a world. */
DioSoundness dio_load_edited_level(DioLevelMemory *memory, const DioLoad *load, DioWorld **world);
void dio_level_memory_release(DioLevelMemory *memory);

#endif
