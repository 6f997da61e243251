// Copies toml++'s tree into ours. No exception leaves this file.
#include <toml++/toml.h>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <new>
#include <vector>

#include <diorama/diagnostics.h>
extern "C" {
#include "document/toml.h"
}

namespace {

// toml++ counts columns in characters; spans are bytes.
class Offsets {
  public:
    explicit Offsets(const DioSource *text) : source(text) {
        uint32_t extra = 0;
        for (uint32_t at = 0; at < source->size; at++)
            if ((source->text[at] & 0xC0) == 0x80) {
                extra++;
                trailing_bytes.push_back({at, at + 1 - extra});
            }
    }

    DioSpan span(const toml::source_region &region) const {
        uint32_t begin = offset(region.begin);
        return {begin, std::max(begin, offset(region.end))};
    }

  private:
    struct Trailing {
        uint32_t offset, characters_so_far;
    };
    const DioSource *source;
    std::vector<Trailing> trailing_bytes;

    uint32_t offset(toml::source_position position) const {
        if (position.line == 0 || position.column == 0) return 0;
        if (position.line > source->line_count) return source->size;
        uint32_t start = source->line_starts[position.line - 1];
        auto count_while = [&](auto test) {
            auto end = std::partition_point(trailing_bytes.begin(), trailing_bytes.end(), test);
            return static_cast<uint32_t>(end - trailing_bytes.begin());
        };
        uint32_t character =
            start - count_while([&](Trailing t) { return t.offset < start; }) + position.column - 1;
        uint32_t at = character + count_while([&](Trailing t) { return t.characters_so_far <= character; });
        return std::min(at, source->size);
    }
};

class Copier {
  public:
    Copier(DioArena *memory, DioReporter *messages, const Offsets &positions)
        : arena(memory), reporter(messages), offsets(positions) {}

    DioNode *allocate(size_t count) const {
        return static_cast<DioNode *>(checked(dio_arena_alloc(arena, count, sizeof(DioNode))));
    }

    void copy(const toml::node &from, DioNode &to) const {
        to.span = offsets.span(from.source());
        to.type = DIO_NODE_DATE;
        if (const auto *table = from.as_table()) {
            copy_table(*table, to);
        } else if (const auto *array = from.as_array()) {
            DioNode *child = give_children(to, DIO_NODE_ARRAY, array->size());
            for (const auto &item : *array) copy(item, *child++);
        } else if (const auto *string = from.as_string()) {
            to.type = DIO_NODE_STRING;
            to.text = copy_text(string->get(), to.span);
        } else if (const auto *integer = from.as_integer()) {
            char digits[24];
            const char *end = std::to_chars(digits, digits + sizeof digits, integer->get()).ptr;
            to.type = DIO_NODE_INTEGER;
            to.number = static_cast<double>(integer->get());
            to.text = copy_text({digits, static_cast<size_t>(end - digits)}, to.span);
        } else if (const auto *real = from.as_floating_point()) {
            to.type = DIO_NODE_FLOAT;
            to.number = real->get();
        } else if (const auto *boolean = from.as_boolean()) {
            to.type = DIO_NODE_BOOLEAN;
            to.number = boolean->get() ? 1 : 0;
        }
    }

  private:
    DioArena *arena;
    DioReporter *reporter;
    const Offsets &offsets;

    static void *checked(void *memory) {
        if (memory == nullptr) throw std::bad_alloc();
        return memory;
    }

    const char *copy_text(std::string_view text, DioSpan span) const {
        if (text.find('\0') != std::string_view::npos)
            dio_error(reporter, "syntax", span, "text cannot hold the NUL character");
        return static_cast<const char *>(checked(dio_arena_string(arena, text.data(), text.size())));
    }

    DioNode *give_children(DioNode &node, DioNodeType type, size_t count) const {
        DioNode *children = allocate(count);
        node.type = type;
        node.count = static_cast<uint32_t>(count);
        node.children = children;
        return children;
    }

    void copy_table(const toml::table &from, DioNode &to) const {
        DioNode *children = give_children(to, DIO_NODE_TABLE, from.size());
        DioNode *child = children;
        for (const auto &[key, value] : from) {
            child->key_span = offsets.span(key.source());
            child->key = copy_text(key.str(), child->key_span);
            copy(value, *child++);
        }
        std::sort(children, child,
                  [](const DioNode &a, const DioNode &b) { return a.key_span.begin < b.key_span.begin; });
    }
};

const DioNode *parse(DioArena *arena, DioReporter *reporter) {
    const Offsets offsets(reporter->source);
    try {
        const toml::table table =
            toml::parse(std::string_view(reporter->source->text, reporter->source->size));
        const Copier copier(arena, reporter, offsets);
        DioNode *root = copier.allocate(1);
        copier.copy(table, *root);
        root->span = {0, 0};
        return root;
    } catch (const toml::parse_error &error) {
        const std::string_view said_already = "Error ";
        const char *text = error.what();
        if (std::string_view(text).rfind(said_already, 0) == 0) text += said_already.size();
        dio_error(reporter, "syntax", offsets.span(error.source()), "%s", text);
        return nullptr;
    }
}

} // namespace

const DioNode *dio_toml_bridge_parse(DioArena *arena, DioReporter *reporter) {
    try {
        return parse(arena, reporter);
    } catch (...) {
        dio_report_out_of_memory(reporter);
        return nullptr;
    }
}
