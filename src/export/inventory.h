/* All that is seen in a world, as placed models: the kind's own, then its land and its water. */
#ifndef DIO_EXPORT_INVENTORY_H
#define DIO_EXPORT_INVENTORY_H

#include "base/keys.h"
#include "export/job.h"

typedef struct DioUsedModel {
    const DioModel *model;
    size_t copies;
    uint64_t vertex_count; /* with its nodes flattened */
    uint32_t mesh_nodes;   /* those that show any triangle */
    bool has_colors;
} DioUsedModel;

typedef struct DioInventory {
    DioExport *job;
    DioKeys ids;
    DIO_LIST(DioUsedModel) models; /* in the order of first use */
    const DioModel *last_model;
    int32_t last_number;
    size_t placed_count;
    DioBounds footprint; /* of what the kind has placed */
    DIO_LIST(DioPlaced) scenery;
} DioInventory;

/* Start one as `{.job = job}`, and release it whether or not this succeeds. */
bool dio_inventory_take(DioInventory *inventory);
bool dio_inventory_each(const DioInventory *inventory, DioPlacedVisitor *visit, void *context);
/* Where a model is in `models`. DIO_NONE when out of memory. */
int32_t dio_inventory_model(DioInventory *inventory, const DioModel *model);
void dio_inventory_release(DioInventory *inventory);

/* What to call it: its name or its symbol, or else its file's, or else its recipe. */
DioBytes dio_placed_title(const DioPlaced *placed);

#endif
