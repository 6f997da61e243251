/* What is worked out once for each model: its size, and its simpler levels. */
#ifndef DIO_RENDER_FORMS_H
#define DIO_RENDER_FORMS_H

#include "render/id_table.h"
#include "render/view.h"

/* Each level of mesh has about a third of the last one's triangles. After them comes a flat picture. */
enum { DIO_MESH_LEVELS = 6, DIO_IMPOSTOR_LEVEL = DIO_MESH_LEVELS };

typedef struct DioFormLevel {
    const DioModel *model; /* NULL until it is made for this scenery */
    double error;
    uint32_t batches[2][2]; /* where a pass has put its copies, by whether they are mirrored and small */
} DioFormLevel;

typedef struct DioForm {
    DioRecord record;
    const DioModel *model;
    DioBounds bounds; /* at rest, with skins applied */
    double girth;     /* 0 until it is asked for */
    bool blends, suits_impostor;
    int32_t known_levels;
    bool has_all_levels;
    DioFormLevel levels[DIO_MESH_LEVELS + 1];
} DioForm;

/* Empty when zeroed. */
typedef struct DioForms {
    DioIdTable table;
    DioArena arena; /* the simpler models, which borrow from the scenery's own */
} DioForms;

DioForm *dio_form_of(DioForms *forms, const DioModel *model); /* NULL when out of memory */
/* How far it reaches from the upright line through the middle of its bounds. */
double dio_form_girth(DioForm *form);
/* The simplest level that strays no more than `error`, in the model's units. */
int32_t dio_form_level(DioForms *forms, DioForm *form, double error);
const DioModel *dio_form_model(DioForms *forms, DioForm *form, int32_t level); /* NULL when out of memory */

/* Lets go of the old scenery's models, but remembers what it knows of them until the next sweep. */
void dio_forms_change_scenery(DioForms *forms);
void dio_forms_sweep(DioForms *forms);
void dio_forms_release(DioForms *forms);

/* From the space of a skinned mesh to the model's, through one joint. `nodes` is NULL at rest. */
DioAffine dio_joint_map(const DioModel *model, const DioSkin *skin, uint32_t joint, const DioAffine *nodes);

#endif
