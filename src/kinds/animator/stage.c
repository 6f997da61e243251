/* A model, posed and lit, for the preview. */
#include "animation/rig.h"
#include "kinds/animator/preview.h"

/* A long lens, so that a model at the side of the page is not stretched. */
#define FIELD_OF_VIEW 0.35
#define YAW 0.5
#define PITCH (-0.2)
#define ROOM 1.15 /* for limbs that swing past the model's box */

void dio_stage_set_up(DioModelStage *stage, const DioModel *model) {
    stage->look = (DioModelLook){.models[0] = model};
    stage->sun = (DioSun){0xFFFFFF, 2.2, dio_unit3((DioVec3){-0.3, 0.8, 0.7})};
    stage->scenery = (DioScenery){.id = model->id,
                                  .suns = &stage->sun,
                                  .sun_count = 1,
                                  .sky_color = 0x465268,
                                  .sky_light = {0xFFFFFF, 0x808080, 1.4},
                                  .bounds = {{-1, -1, -1}, {1, 1, 1}}};
}

void dio_stage_show(const DioPreview *preview, DioDrawList *list, DioBox box) {
    const DioModel *model = preview->machine->model;
    DioVista *vista = &list->vista;
    /* The model is brought to a size that suits any renderer's range of depth. */
    double scale = 2 / dio_max(dio_length3(dio_sub3(model->bounds.max, model->bounds.min)), 1e-9);
    DioVec3 centre = dio_mix3(model->bounds.min, model->bounds.max, 0.5);
    DioAffine place =
        dio_affine_of((DioTransform){dio_scale3(centre, -scale), DIO_NO_TURN, {scale, scale, scale}});
    if (!DIO_RESERVE(vista->nodes, model->node_count) ||
        !DIO_APPEND(vista->figures, (DioFigure){&preview->stage.look, place, 0})) {
        list->failed = true;
        return;
    }
    vista->nodes.count = model->node_count;
    dio_rig_pose(preview->set, preview->animator, model, 0, vista->nodes.items);

    double focus = list->width / 2.0 / tan(FIELD_OF_VIEW / 2);
    double metres =
        2 * ROOM / dio_max(dio_min(box.max.x - box.min.x, box.max.y - box.min.y), 1); /* to a pixel */
    DioVec2 aside = dio_sub(dio_box_centre(box), (DioVec2){list->width / 2.0, list->height / 2.0});
    DioVec3 gaze = dio_gaze(YAW, PITCH);
    DioVec3 right = dio_unit3(dio_cross3(gaze, DIO_UP));
    DioVec3 offset =
        dio_along3(dio_along3(dio_scale3(gaze, focus), right, aside.x), dio_cross3(gaze, right), aside.y);
    vista->scenery = &preview->stage.scenery;
    vista->lens = (DioLens){dio_scale3(offset, -metres), YAW, PITCH, FIELD_OF_VIEW, 1};
}
