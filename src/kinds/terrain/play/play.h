/* Running a terrain scene. The world's state is its DioTerrainScene, and these use its `play`. */
#ifndef DIO_KINDS_TERRAIN_PLAY_PLAY_H
#define DIO_KINDS_TERRAIN_PLAY_PLAY_H

#include "kinds/terrain/scene.h"
#include "world/kind.h"

extern const DioStagehand dio_terrain_stagehand;

/* Makes the entities, and adds the systems, the sounds and the help. */
bool dio_terrain_play_start(DioWorld *world, DioReporter *reporter);
void dio_terrain_play_release(DioWorld *world); /* even if it was never started */
void dio_terrain_play_resume(DioWorld *world, const DioWorld *before);
void dio_terrain_play_camera(const DioWorld *world, double blend, DioCamera *camera);
/* Adds to the list's vista, whose lens is set, all that moves or glows, as it was `lag` steps ago. */
void dio_terrain_play_show(const DioWorld *world, double lag, DioDrawList *list);
/* Where an element outside any template is drawn: play lifts what moves out of the ground. */
DioAffine dio_terrain_play_place(const DioWorld *world, const DioElement *element);

#endif
