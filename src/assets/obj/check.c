/* Goes through an OBJ file's lines, to say where it is wrong before the library reads its numbers. */
#include "assets/obj/reader.h"

#include <string.h>

enum { POSITIONS, UVS, NORMALS, ARRAY_COUNT };
enum { MOST_CORNERS = 10000, MOST_NUMBERS = 7 };

static const struct {
    const char *keyword, *one;
    size_t fewest, most;
} arrays[] = {{"v", "vertex", 3, MOST_NUMBERS}, {"vt", "texture coordinate", 1, 3}, {"vn", "normal", 3, 3}};

typedef struct Checker {
    DioObjReader *reader;
    DioObjLines *lines;
    int64_t totals[ARRAY_COUNT], seen[ARRAY_COUNT];
    DioObjFace face; /* the state that the next one takes */
} Checker;

static int array_of_line(const DioObjLines *lines) {
    int array = 0;
    while (array < ARRAY_COUNT && !dio_obj_word_is(lines, lines->keyword, arrays[array].keyword)) array++;
    return array;
}

static void check_numbers(Checker *checker, int array) {
    double numbers[MOST_NUMBERS];
    size_t count = dio_obj_numbers(checker->lines, numbers, arrays[array].fewest, arrays[array].most);
    for (size_t i = 3; count >= 6 && i < 6; i++)
        checker->reader->brightest_color = dio_max(checker->reader->brightest_color, numbers[i]);
    checker->seen[array]++;
}

static bool check_index(Checker *checker, DioSpan span, int array) {
    DioReporter *reporter = &checker->lines->reporter;
    const char *text = checker->lines->text + span.begin;
    int length = (int)(span.end - span.begin);
    bool backwards = *text == '-';
    int64_t index = 0;
    int at = backwards || *text == '+';
    for (; at < length && text[at] >= '0' && text[at] <= '9'; at++)
        if (index < INT32_MAX) index = 10 * index + text[at] - '0';
    int64_t count = backwards ? checker->seen[array] : checker->totals[array];
    if (at < length || index == 0)
        dio_error(reporter, "bad-model", span,
                  "\"%.*s\" is not the number of a %s: they count from 1, or back from -1",
                  dio_min_int(length, 40), text, arrays[array].one);
    else if (index > count)
        dio_error(reporter, "bad-model", span, "there is no %s %.*s: the file has %lld%s", arrays[array].one,
                  dio_min_int(length, 40), text, (long long)count, backwards ? " before this line" : "");
    return at == length && index > 0 && index <= count;
}

/* It is written `v`, `v/vt`, `v//vn` or `v/vt/vn`. */
static bool check_corner(Checker *checker, DioSpan word) {
    char *text = checker->lines->text;
    while (word.end > word.begin + 1 && text[word.end - 1] == '/') text[--word.end] = ' ';
    for (int array = 0; array < ARRAY_COUNT && word.begin < word.end; array++) {
        DioSpan index = {word.begin, word.begin};
        while (index.end < word.end && (text[index.end] != '/' || array == NORMALS)) index.end++;
        if ((array != UVS || !dio_span_is_empty(index)) && !check_index(checker, index, array)) return false;
        word.begin = index.end + 1;
    }
    return true;
}

static void check_face(Checker *checker) {
    DioObjLines *lines = checker->lines;
    DioObjFace face = checker->face;
    for (; !dio_span_is_empty(lines->rest); face.corner_count++)
        if (!check_corner(checker, dio_obj_next_word(lines))) return;
    if (face.corner_count < 3 || face.corner_count > MOST_CORNERS)
        dio_error(&lines->reporter, "bad-model", lines->keyword, "a face has 3 to 10,000 corners, not %u",
                  face.corner_count);
    checker->reader->scratch.failed |= !DIO_APPEND(checker->reader->faces, face);
}

static uint32_t use_material(DioObjReader *reader, DioSpan span) {
    const char *name = dio_obj_string(&reader->lines, span);
    int32_t known = dio_names_find(&reader->use_of_name, name);
    if (known != DIO_NONE) return (uint32_t)known;
    reader->scratch.failed |= !dio_names_set(&reader->use_of_name, name, (int32_t)reader->uses.count) ||
                              !DIO_APPEND(reader->uses, (DioObjUse){name, span});
    return (uint32_t)reader->uses.count - 1;
}

static uint32_t read_smoothing(DioObjLines *lines) {
    DioSpan word = dio_obj_next_word(lines);
    if (dio_span_is_empty(word) || dio_obj_word_is(lines, word, "off") || dio_obj_word_is(lines, word, "0"))
        return 0;
    return (uint32_t)dio_model_hash(0, lines->text + word.begin, word.end - word.begin) | 1;
}

static const char *what_is_drawn_by(const DioObjLines *lines) {
    static const char *const curves[] = {"vp",   "cstype", "deg",  "bmat", "step", "curv", "curv2", "surf",
                                         "parm", "trim",   "hole", "scrv", "sp",   "end",  "con"};
    for (size_t i = 0; i < DIO_COUNT(curves); i++)
        if (dio_obj_word_is(lines, lines->keyword, curves[i])) return "curves and curved surfaces";
    if (dio_obj_word_is(lines, lines->keyword, "l")) return "lines";
    return dio_obj_word_is(lines, lines->keyword, "p") ? "points" : NULL;
}

static void read_other_line(Checker *checker) {
    DioObjLines *lines = checker->lines;
    DioSpan keyword = lines->keyword;
    if (dio_obj_word_is(lines, keyword, "usemtl"))
        checker->face.use = use_material(checker->reader, lines->rest);
    else if (dio_obj_word_is(lines, keyword, "s"))
        checker->face.smoothing = read_smoothing(lines);
    else if (dio_obj_word_is(lines, keyword, "mtllib"))
        dio_obj_read_libraries(checker->reader);
    else if (!dio_span_is_empty(keyword) && !dio_obj_word_is(lines, keyword, "g") &&
             !dio_obj_word_is(lines, keyword, "o"))
        dio_obj_ignore(lines, what_is_drawn_by(lines));
    memset(lines->text + lines->line.begin, ' ', lines->line.end - lines->line.begin);
}

void dio_obj_check(DioObjReader *reader) {
    DioObjLines *lines = &reader->lines;
    Checker checker = {reader, lines, .face.use = use_material(reader, (DioSpan){0, 0})};
    while (dio_obj_next_line(lines)) /* a face may come before its vertices */
        if (array_of_line(lines) < ARRAY_COUNT) checker.totals[array_of_line(lines)]++;
    lines->line = (DioSpan){0, 0};
    while (!reader->scratch.failed && dio_obj_next_line(lines)) {
        for (uint32_t at = lines->keyword.begin; at < lines->keyword.end; at++)
            lines->text[at] = dio_lower(lines->text[at]);
        int array = array_of_line(lines);
        if (array < ARRAY_COUNT)
            check_numbers(&checker, array);
        else if (dio_obj_word_is(lines, lines->keyword, "f"))
            check_face(&checker);
        else
            read_other_line(&checker);
    }
}
