#ifndef DIO_ASSETS_GLTF_FILE_H
#define DIO_ASSETS_GLTF_FILE_H

#include "assets/model.h"

/* As dio_store_model, but each time that it is asked. */
const DioModel *dio_gltf_read_file(DioStore *store, const char *path, DioReporter *reporter);

#endif
