/* The images that a level can find, for the plan and the picker. Each is decoded when it is first shown. */
#ifndef DIO_SECTOR_EDIT_GALLERY_H
#define DIO_SECTOR_EDIT_GALLERY_H

#include "assets/finder.h"
#include "world/draw_list.h"

/* Empty when zeroed. */
typedef struct DioGallery {
    DioFinder finder; /* its arena holds everything here */
    uint64_t stamp;   /* of the folders */
    DIO_LIST(struct DioExhibit *) exhibits;
    DioNames numbers;
    DIO_LIST(const char *) names; /* after dio_gallery_list */
    bool is_listed;
} DioGallery;

/* Takes the arguments of dio_add_level_folders, and starts afresh if a folder has changed. False when out of
 * memory. */
bool dio_gallery_visit(DioGallery *gallery, const char *path, const char *given, const char *own);
void dio_gallery_list(DioGallery *gallery);
void dio_gallery_release(DioGallery *gallery);

/* These take a texture value or a name, and give NULL if it leads to no image. */
const DioImage *dio_gallery_image(DioGallery *gallery, const char *value);
/* A version that does not shimmer when it is drawn so many pixels wide. */
const DioFrame *dio_gallery_frame(DioGallery *gallery, const char *value, double pixels);

#endif
