#include "assets/obj/tinyobj_bridge.h"

#include <istream>
#include <tiny_obj_loader.h>

struct DioTinyObj {
    tinyobj::attrib_t numbers;
    std::vector<DioObjCorner> corners;
};

namespace {

struct TextBuffer : std::streambuf {
    TextBuffer(char *text, size_t size) {
        setg(text, text, text + size);
    }
};

} // namespace

bool dio_tinyobj_read(char *text, size_t size, DioObjArrays *arrays) {
    try {
        DioTinyObj *owner = arrays->owner = new DioTinyObj;
        TextBuffer buffer(text, size);
        std::istream stream(&buffer);
        std::vector<tinyobj::shape_t> shapes;
        std::vector<tinyobj::material_t> materials;
        std::string messages;
        const bool triangulate =
            false; // it cuts a four-sided face along the shorter diagonal, even one outside it
        if (!tinyobj::LoadObj(&owner->numbers, &shapes, &materials, &messages, &messages, &stream, nullptr,
                              triangulate))
            return false;
        for (const tinyobj::shape_t &shape : shapes)
            for (const tinyobj::index_t &index : shape.mesh.indices)
                owner->corners.push_back({index.vertex_index, index.normal_index, index.texcoord_index});
        const tinyobj::attrib_t &numbers = owner->numbers;
        *arrays = {numbers.vertices.data(),  numbers.colors.data(), numbers.normals.data(),
                   numbers.texcoords.data(), owner->corners.data(), owner};
        return true;
    } catch (...) {
        return false;
    }
}

void dio_tinyobj_release(DioObjArrays *arrays) {
    delete arrays->owner;
    *arrays = {};
}

bool dio_tinyobj_read_map(const char *text, DioObjMap *map) {
    try {
        std::string name;
        tinyobj::texture_option_t options{};
        options.scale[0] = options.scale[1] = options.bump_multiplier = 1;
        tinyobj::ParseTextureNameAndOption(&name, &options, text);
        *map = {name.size(),
                {options.origin_offset[0], options.origin_offset[1]},
                {options.scale[0], options.scale[1]},
                options.bump_multiplier,
                options.clamp};
        return true;
    } catch (...) {
        return false;
    }
}
