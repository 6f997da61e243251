/* Things as cards and voxel models. In a model's own space, +X is the thing's angle and +Z is right of that.
 */
#include "kinds/sector/things.h"

#include "kinds/sector/meshes/maker.h"

static const double FLAT_GAP = 0.001; /* keeps one that lies on a floor or a wall out of it */

typedef enum Form { NOTHING, UPRIGHT, FACE_UP, FACE_DOWN, VOXELS } Form;

/* Things that have the same one share a model. */
typedef struct Variant {
    DioCoat coat;
    int32_t form, look, holds_lamp;
} Variant;

/* From the front, `across` runs right and `down` down; the corners of `uv` are in reading order. */
static void add_quad(DioModelBuilder *builder, DioVec3 corner, DioVec3 across, DioVec3 down,
                     const DioVec2 uv[4]) {
    DioVec3 normal = dio_unit3(dio_cross3(down, across));
    DioVertex corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] =
            dio_vertex_of(dio_along3(dio_along3(corner, across, i & 1), down, i >> 1), normal, uv[i]);
    dio_model_builder_add_triangle(builder, 0, (DioVertex[]){corners[0], corners[2], corners[1]});
    dio_model_builder_add_triangle(builder, 0, (DioVertex[]){corners[1], corners[2], corners[3]});
}

static DioVec3 voxel_point(const DioThingLook *look, const double at[3]) {
    DioVec3 cells = {at[0] - look->cells[0] / 2.0, look->cells[2] - at[2], at[1] - look->cells[1] / 2.0};
    return dio_scale3(cells, 1.0 / DIO_CELLS_PER_UNIT);
}

static DioVec2 voxel_texel(const DioThingLook *look, const double at[3]) {
    double slice = look->cells[2] - 1 - floor(at[2]);
    return (DioVec2){(slice * look->cells[1] + at[1]) / look->images[0]->width,
                     at[0] / look->images[0]->height};
}

/* Each row of a face lies along a line of texels in the image of slices. */
static void add_voxel_row(DioModelBuilder *builder, const DioThingLook *look, const DioVoxelFace *face,
                          int32_t row) {
    static const double INSIDE = 0.01; /* of a texel, so that rounding never picks the next */
    int32_t s = dio_voxel_s_axis(face->axis);
    int32_t t = dio_voxel_t_axis(face->axis);
    double at[3] = {face->corner[0], face->corner[1], face->corner[2]};
    at[t] += row;
    DioVec3 first = voxel_point(look, at);
    at[t] += 1;
    DioVec3 down = dio_sub3(voxel_point(look, at), first);
    at[s] += face->texture->width;
    DioVec3 across = dio_sub3(dio_sub3(voxel_point(look, at), first), down);
    at[t] -= 0.5;
    at[face->axis] += face->positive ? -0.5 : 0.5;
    at[s] -= INSIDE;
    DioVec2 last_texel = voxel_texel(look, at);
    at[s] = face->corner[s] + INSIDE;
    DioVec2 first_texel = voxel_texel(look, at);
    if (face->positive == (face->axis == 1)) {
        add_quad(builder, first, across, down, (DioVec2[]){first_texel, last_texel, first_texel, last_texel});
    } else {
        add_quad(builder, first, down, across, (DioVec2[]){first_texel, first_texel, last_texel, last_texel});
    }
}

static const DioModel *make_model(DioMeshMaker *maker, Variant variant) {
    static const DioVec2 upright[] = {{0, 0}, {1, 0}, {0, 1}, {1, 1}};
    static const DioVec2 turned[] = {{0, 0}, {0, 1}, {1, 0}, {1, 1}};
    const DioThingLook *look = &maker->level->looks[variant.look];
    DioModelMaterial material = dio_coat_material(maker, variant.coat);
    DioModelBuilder builder = {0};
    dio_model_builder_add_material(&builder, &material);
    if (variant.form == UPRIGHT)
        add_quad(&builder, (DioVec3){0, 0.5, -0.5}, (DioVec3){0, 0, 1}, (DioVec3){0, -1, 0}, upright);
    if (variant.form == FACE_UP)
        add_quad(&builder, (DioVec3){-0.5, 0, -0.5}, (DioVec3){1, 0, 0}, (DioVec3){0, 0, 1}, upright);
    if (variant.form == FACE_DOWN)
        add_quad(&builder, (DioVec3){-0.5, 0, -0.5}, (DioVec3){0, 0, 1}, (DioVec3){1, 0, 0}, turned);
    for (int32_t i = 0; variant.form == VOXELS && i < look->face_count; i++)
        for (int32_t row = 0; row < look->faces[i].texture->height; row++)
            add_voxel_row(&builder, look, &look->faces[i], row);
    const DioModel *model = dio_model_builder_finish(&builder, maker->arena, look->name);
    maker->arena->failed |= !model;
    return model && model->triangle_count ? model : NULL;
}

static Form form_of(const DioThing *thing) {
    if (thing->size[0] == 0 || thing->size[1] == 0) return NOTHING;
    if (thing->look->type == DIO_THING_VOXEL) return thing->size[2] == 0 ? NOTHING : VOXELS;
    if (thing->look->type != DIO_THING_FLAT) return UPRIGHT;
    return thing->shows_top ? FACE_UP : thing->shows_underside ? FACE_DOWN : NOTHING;
}

static Variant variant_of(DioMeshMaker *maker, const DioThing *thing) {
    const DioThingLook *look = thing->look;
    const DioTexture *image =
        maker->lens ? dio_thing_image(thing, maker->lens->eye.at) : dio_thing_images(thing)[0];
    bool holds_lamp = dio_thing_holds_lamp(maker->level, thing);
    double glow = dio_mesh_thing_glow(maker, thing, holds_lamp);
    Variant variant = {dio_coat_of(maker, image, look->type != DIO_THING_VOXEL, glow),
                       (int32_t)form_of(thing), (int32_t)(look - maker->level->looks), holds_lamp};
    variant.coat.wrap = DIO_WRAP_CLAMP;
    variant.coat.double_sided = look->type == DIO_THING_FACE ||
                                (look->type == DIO_THING_WALL && thing->shows_back) ||
                                (variant.form == FACE_UP && thing->shows_underside);
    return variant;
}

/* A sprite that is drawn over the floor or the ceiling that it reaches into has to be moved out of it. */
static double height_of(const DioLevel *level, const DioThing *thing) {
    const DioSector *sector = &level->sectors[thing->spot.sector];
    double z = dio_thing_z(level, thing);
    if (!thing->look->overlaps_flats || thing->look->type != DIO_THING_FACE) return z;
    if (!sector->ceiling.material.sky)
        z = dio_min(z, dio_flat_height(&sector->ceiling, thing->spot.at) - thing->size[1] / 2);
    return dio_max(z, dio_flat_height(&sector->floor, thing->spot.at) + thing->size[1] / 2);
}

static DioPose pose_of(const DioMeshMaker *maker, const DioThing *thing) {
    const DioLevel *level = maker->level;
    const double *size = thing->size;
    DioThingType type = thing->look->type;
    DioSpot spot = {thing->spot.sector, thing->spot.at, height_of(level, thing)};
    double angle = type != DIO_THING_FACE ? thing->angle
                   : maker->lens          ? maker->lens->yaw
                                          : DIO_PI - thing->angle;
    if (type == DIO_THING_WALL) spot.at = dio_along(spot.at, dio_heading(angle), -FLAT_GAP);
    if (type == DIO_THING_FLAT)
        spot.z += spot.z + FLAT_GAP < dio_flat_height(&level->sectors[spot.sector].ceiling, spot.at)
                      ? FLAT_GAP
                      : -FLAT_GAP;
    DioVec3 scale = type == DIO_THING_VOXEL  ? (DioVec3){size[0], size[2] * level->pixel_aspect, size[1]}
                    : type == DIO_THING_FLAT ? (DioVec3){size[0], 1, size[1]}
                                             : (DioVec3){1, size[1] * level->pixel_aspect, size[0]};
    return dio_pose_of(
        (DioTransform){dio_mesh_point(level, spot.at, spot.z), dio_quat_about(DIO_UP, -angle), scale});
}

DioScatter dio_mesh_things(DioMeshMaker *maker) {
    size_t count = (size_t)maker->level->thing_count;
    DioPose *poses = DIO_NEW(maker->arena, DioPose, count);
    uint32_t *choices = DIO_NEW(maker->arena, uint32_t, count);
    DioPrefab *prefabs = DIO_NEW(maker->arena, DioPrefab, count);
    DioKeys variants = {0};
    uint32_t prefab_count = 0;
    for (size_t i = 0; i < count && !maker->arena->failed; i++) {
        const DioThing *thing = &maker->level->things[i];
        Variant variant = variant_of(maker, thing);
        int32_t number = dio_keys_add(&variants, &variant, sizeof variant);
        maker->arena->failed |= number == DIO_NONE;
        poses[i] = pose_of(maker, thing);
        choices[i] = (uint32_t)number;
        if (choices[i] == prefab_count)
            prefabs[prefab_count++] = dio_mesh_prefab(maker, make_model(maker, variant), !variant.holds_lamp);
    }
    dio_keys_release(&variants);
    return (DioScatter){poses, choices, count, prefabs, prefab_count};
}
