#include "export/obj/stamp.h"

#include "assets/model_parts.h"

#include <stdlib.h>

enum { USUAL_LINE = 30, LINES_AT_ONCE = 256, LINE_ROOM = 10 * DIO_NUMBER_ROOM };
enum { POSITION_PARTS = 1000000, UV_PARTS = 1000000, NORMAL_PARTS = 10000, COLOR_PARTS = 1000 };

typedef struct Point {
    float position[3];
    uint8_t color[4]; /* sRGB */
} Point;

typedef struct DioStampCorner {
    int32_t point, normal, uv; /* the last may be DIO_NONE */
} DioStampCorner;

static bool add_corner(DioStamp *stamp, DioVertex vertex, bool has_colors, bool has_uvs,
                       DioStampCorner *corner) {
    Point point = {.color = {UINT8_MAX, UINT8_MAX, UINT8_MAX}};
    for (int i = 0; i < 3; i++) {
        point.position[i] = vertex.position[i] + 0.0F; /* -0 and 0 are one place */
        vertex.normal[i] += 0.0F;
        if (has_colors)
            point.color[i] =
                (uint8_t)lrint(UINT8_MAX * dio_linear_to_srgb(vertex.color[i] / (double)UINT16_MAX));
    }
    *corner = (DioStampCorner){dio_keys_add(&stamp->points, &point, sizeof point),
                               dio_keys_add(&stamp->normals, vertex.normal, sizeof vertex.normal),
                               has_uvs ? dio_keys_add(&stamp->uvs, vertex.uv, sizeof vertex.uv) : DIO_NONE};
    return corner->point != DIO_NONE && corner->normal != DIO_NONE && (corner->uv != DIO_NONE || !has_uvs);
}

static inline __attribute__((always_inline)) char *put_number(char *at, double number, uint32_t parts) {
    *at = ' ';
    return dio_put_decimal(at + 1, number, parts);
}

/* Inlined, so that the divisions are by constants. */
static inline __attribute__((always_inline)) char *put_vector(char *at, DioVec3 vector, uint32_t parts) {
    return put_number(put_number(put_number(at, vector.x, parts), vector.y, parts), vector.z, parts);
}

static bool write_uvs(DioStamp *stamp, DioObj *obj) {
    stamp->first_uv = obj->uv_count + 1;
    obj->uv_count += dio_keys_count(&stamp->uvs);
    const float *uv = (const void *)stamp->uvs.bytes.bytes;
    for (size_t i = 0; i < dio_keys_count(&stamp->uvs); i++, uv += 2) {
        char *at = dio_stream_spill(&obj->stream) ? dio_room(&obj->stream.text, LINE_ROOM) : NULL;
        if (!at) return false;
        *at++ = 'v';
        *at++ = 't';
        at = put_number(put_number(at, uv[0], UV_PARTS), 1.0 - uv[1], UV_PARTS); /* from the bottom left */
        *at++ = '\n';
        dio_room_ends(&obj->stream.text, at);
    }
    dio_keys_release(&stamp->uvs);
    return true;
}

bool dio_stamp_make(DioStamp *stamp, DioObj *obj, const DioUsedModel *used) {
    stamp->model = used->model;
    DioStampCorner *corner = stamp->corners = calloc(used->vertex_count, sizeof *corner);
    if (!corner) return false;
    for (DioPart part = {used->model}; dio_next_part(&part);) {
        int32_t material = dio_mtl_add(&obj->mtl, part.primitive->material);
        if (material == DIO_NONE ||
            !DIO_APPEND(stamp->parts, (DioStampPart){part.primitive->material, material}))
            return false;
        bool has_uvs = dio_has_uvs(part.primitive);
        for (uint32_t i = 0; i < part.primitive->vertex_count; i++)
            if (!add_corner(stamp, dio_part_vertex(&part, i), part.primitive->has_colors, has_uvs, corner++))
                return false;
    }
    stamp->has_colors = obj->has_colors;
    stamp->usual_bytes = USUAL_LINE * (dio_keys_count(&stamp->points) + dio_keys_count(&stamp->normals) +
                                       used->model->triangle_count);
    return write_uvs(stamp, obj);
}

typedef char *PutLines(char *at, const DioStamp *stamp, DioAffine map, size_t first, size_t end);

static char *put_points(char *at, const DioStamp *stamp, DioAffine place, size_t first, size_t end) {
    const Point *points = (const void *)stamp->points.bytes.bytes;
    for (size_t i = first; i < end; i++) {
        const uint8_t *color = points[i].color;
        *at++ = 'v';
        at = put_vector(at, dio_affine_point(&place, dio_vec3_of_floats(points[i].position)), POSITION_PARTS);
        if (stamp->has_colors)
            at = put_vector(at, dio_scale3((DioVec3){color[0], color[1], color[2]}, 1.0 / UINT8_MAX),
                            COLOR_PARTS);
        *at++ = '\n';
    }
    return at;
}

static char *put_normals(char *at, const DioStamp *stamp, DioAffine turn, size_t first, size_t end) {
    const float *normals = (const void *)stamp->normals.bytes.bytes;
    for (size_t i = first; i < end; i++) {
        *at++ = 'v';
        *at++ = 'n';
        at = put_vector(at, dio_unit_or_up(dio_affine_direction(&turn, dio_vec3_of_floats(normals + 3 * i))),
                        NORMAL_PARTS);
        *at++ = '\n';
    }
    return at;
}

/* Here and below, `stream` is the one whose text it is, or NULL if the text is to be kept. */
static bool add_lines(const DioStamp *stamp, DioText *text, DioStream *stream, PutLines *put, DioAffine map,
                      size_t count) {
    for (size_t first = 0, end = 0; first < count; first = end) {
        end = count - first < LINES_AT_ONCE ? count : first + LINES_AT_ONCE;
        char *at =
            text && (!stream || dio_stream_spill(stream)) ? dio_room(text, (end - first) * LINE_ROOM) : NULL;
        if (!at) return false;
        dio_room_ends(text, put(at, stamp, map, first, end));
    }
    return true;
}

static bool add_vertices(const DioStamp *stamp, DioText *text, DioStream *stream, const DioAffine *place) {
    return add_lines(stamp, text, stream, put_points, *place, dio_keys_count(&stamp->points)) &&
           add_lines(stamp, text, stream, put_normals, dio_normal_map(place),
                     dio_keys_count(&stamp->normals));
}

static char *put_corner(char *at, const DioStamp *stamp, DioStampCorner corner) {
    *at++ = ' ';
    *at++ = '-';
    at = dio_put_whole(at, dio_keys_count(&stamp->points) - (size_t)corner.point);
    *at++ = '/';
    if (corner.uv != DIO_NONE) at = dio_put_whole(at, stamp->first_uv + (uint64_t)corner.uv);
    *at++ = '/';
    *at++ = '-';
    return dio_put_whole(at, dio_keys_count(&stamp->normals) - (size_t)corner.normal);
}

static void add_face(DioText *text, const DioStamp *stamp, DioStampCorner a, DioStampCorner b,
                     DioStampCorner c) {
    char *at = dio_room(text, LINE_ROOM);
    if (!at) return;
    *at++ = 'f';
    at = put_corner(put_corner(put_corner(at, stamp, a), stamp, b), stamp, c);
    *at++ = '\n';
    dio_room_ends(text, at);
}

static bool add_faces(DioStamp *stamp, DioText *text, DioStream *stream, const DioMtl *mtl, bool mirrored,
                      DioRgb tint) {
    const DioStampCorner *corners = stamp->corners;
    DioStampPart *own = stamp->parts.items;
    for (DioPart part = {stamp->model}; dio_next_part(&part);
         corners += part.primitive->vertex_count, own++) {
        DioBytes name = dio_keys_get(&mtl->names, (size_t)own->number);
        dio_add_words(text, "usemtl ");
        dio_add_bytes(text, name.data, name.size);
        if (!stream) own->name_ends[mirrored] = text->length;
        dio_end_material_name(text, tint);
        uint32_t reversed = dio_part_is_mirrored(&part) != mirrored;
        const uint32_t *index = part.primitive->indices;
        for (uint32_t i = 0; i < part.primitive->index_count / 3; i++, index += 3) {
            add_face(text, stamp, corners[index[0]], corners[index[1 + reversed]],
                     corners[index[2 - reversed]]);
            if (stream && !dio_stream_spill(stream)) return false;
        }
    }
    return !text->failed;
}

static bool mirrors(const DioAffine *place) {
    return dio_affine_determinant(place) < 0;
}

bool dio_stamp_add_materials(const DioStamp *stamp, DioObj *obj, DioRgb tint) {
    for (size_t i = 0; tint != DIO_RGB_WHITE && i < stamp->parts.count; i++)
        if (!dio_mtl_add_tinted(&obj->mtl, stamp->parts.items[i].number, stamp->parts.items[i].material,
                                tint))
            return false;
    return true;
}

bool dio_stamp_write(DioStamp *stamp, DioObj *obj, const DioImprint *copy) {
    DioStream *stream = &obj->stream;
    return add_vertices(stamp, &stream->text, stream, &copy->place) &&
           add_faces(stamp, &stream->text, stream, &obj->mtl, mirrors(&copy->place), copy->tint);
}

bool dio_stamp_keep_faces(DioStamp *stamp, DioObj *obj, const DioAffine *place) {
    bool mirrored = mirrors(place);
    return stamp->faces[mirrored].length ||
           add_faces(stamp, &stamp->faces[mirrored], NULL, &obj->mtl, mirrored, DIO_RGB_WHITE);
}

void dio_stamp_add_copy(const DioStamp *stamp, DioText *text, const DioImprint *copy) {
    bool mirrored = mirrors(&copy->place);
    const DioText *faces = &stamp->faces[mirrored];
    if (!add_vertices(stamp, text, NULL, &copy->place)) return;
    size_t done = 0;
    for (size_t i = 0; copy->tint != DIO_RGB_WHITE && i < stamp->parts.count; i++) {
        size_t name_end = stamp->parts.items[i].name_ends[mirrored];
        dio_add_bytes(text, faces->bytes + done, name_end - done);
        dio_end_material_name(text, copy->tint);
        done = name_end + 1;
    }
    dio_add_bytes(text, faces->bytes + done, faces->length - done);
}

void dio_stamp_release(DioStamp *stamp) {
    dio_keys_release(&stamp->points);
    dio_keys_release(&stamp->normals);
    dio_keys_release(&stamp->uvs);
    free(stamp->corners);
    free(stamp->parts.items);
    dio_text_release(&stamp->faces[0]);
    dio_text_release(&stamp->faces[1]);
    *stamp = (DioStamp){0};
}
