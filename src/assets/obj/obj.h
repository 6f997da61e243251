/* Wavefront OBJ files, with their MTL libraries. */
#ifndef DIO_ASSETS_OBJ_OBJ_H
#define DIO_ASSETS_OBJ_OBJ_H

#include "assets/model.h"

/* As dio_store_model, but each time that it is asked. */
const DioModel *dio_obj_read_file(DioStore *store, const char *path, DioReporter *reporter);

#endif
