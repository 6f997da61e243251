#ifndef DIO_SECTOR_EDIT_EDITOR_H
#define DIO_SECTOR_EDIT_EDITOR_H

#include "edit/editor.h"

extern const DioEditor dio_sector_editor;

#endif
