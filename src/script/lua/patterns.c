/* Lua's patterns, as its manual gives them, with every try counted. Its own matcher cannot be stopped. */
#include "script/lua/inside.h"

#include <ctype.h>

enum { MOST_CAPTURES = 32, DEEPEST = 200, OPEN = -1, POSITION = -2, BYTES_AN_INSTRUCTION = 8 };

typedef struct Capture {
    const char *start;
    ptrdiff_t length; /* or OPEN, or POSITION */
} Capture;

typedef struct Matcher {
    lua_State *lua;
    const char *text, *text_end;
    const char *pattern, *pattern_end; /* both strings end with a zero */
    int depth, capture_count;
    Capture captures[MOST_CAPTURES];
} Matcher;

static bool in_class(unsigned char byte, char letter) {
    int found;
    switch (dio_lower(letter)) {
    case 'a': found = isalpha(byte); break;
    case 'c': found = iscntrl(byte); break;
    case 'd': found = isdigit(byte); break;
    case 'g': found = isgraph(byte); break;
    case 'l': found = islower(byte); break;
    case 'p': found = ispunct(byte); break;
    case 's': found = isspace(byte); break;
    case 'u': found = isupper(byte); break;
    case 'w': found = isalnum(byte); break;
    case 'x': found = isxdigit(byte); break;
    default: return byte == (unsigned char)letter;
    }
    return (found != 0) == (letter == dio_lower(letter));
}

/* `at` is the opening bracket, and `end` is past the closing one. */
static bool in_set(unsigned char byte, const char *at, const char *end) {
    bool negated = *++at == '^';
    bool found = false;
    for (at += negated, end--; !found && at < end; at++) {
        if (*at == '%') {
            found = in_class(byte, *++at);
        } else if (at[1] == '-' && at + 2 < end) {
            found = (unsigned char)at[0] <= byte && byte <= (unsigned char)at[2];
            at += 2;
        } else {
            found = byte == (unsigned char)*at;
        }
    }
    return found != negated;
}

/* Past the item that stands for one byte. */
static const char *end_of_item(const Matcher *matcher, const char *item) {
    const char *end = matcher->pattern_end;
    if (*item == '%' && item + 1 == end) dio_lua_fail(matcher->lua, "malformed pattern (ends with '%%')");
    if (*item != '[') return item + 1 + (*item == '%');
    const char *first = item + 1 + (item[1] == '^');
    for (const char *at = first; at < end; at += 1 + (*at == '%')) {
        if (*at != ']' || at == first) continue;
        dio_lua_spend(matcher->lua, (uint64_t)(at - item) / BYTES_AN_INSTRUCTION);
        return at + 1;
    }
    dio_lua_fail(matcher->lua, "malformed pattern (missing ']')");
}

static bool item_takes(const Matcher *matcher, const char *at, const char *item, const char *end) {
    dio_lua_spend(matcher->lua, 1 + (uint64_t)(end - item) / BYTES_AN_INSTRUCTION);
    if (at == matcher->text_end) return false;
    if (*item == '%') return in_class((unsigned char)*at, item[1]);
    return *item == '[' ? in_set((unsigned char)*at, item, end) : *item == '.' || *item == *at;
}

/* Each of the next gives the end of what it matched, or NULL. */
static const char *match(Matcher *matcher, const char *at, const char *item);

static const char *open_capture(Matcher *matcher, const char *at, const char *item) {
    bool is_position = item[1] == ')';
    if (matcher->capture_count == MOST_CAPTURES) dio_lua_fail(matcher->lua, "too many captures");
    matcher->captures[matcher->capture_count++] = (Capture){at, is_position ? POSITION : OPEN};
    const char *end = match(matcher, at, item + 1 + is_position);
    matcher->capture_count -= !end;
    return end;
}

static const char *close_capture(Matcher *matcher, const char *at, const char *item) {
    for (int i = matcher->capture_count; i-- > 0;) {
        Capture *capture = &matcher->captures[i];
        if (capture->length != OPEN) continue;
        capture->length = at - capture->start;
        const char *end = match(matcher, at, item + 1);
        if (!end) capture->length = OPEN;
        return end;
    }
    dio_lua_fail(matcher->lua, "invalid pattern capture");
}

static const char *match_balance(const Matcher *matcher, const char *at, const char *pair) {
    if (matcher->pattern_end - pair < 2)
        dio_lua_fail(matcher->lua, "malformed pattern (missing arguments to '%%b')");
    if (at == matcher->text_end || *at != pair[0]) return NULL;
    for (size_t open = 1; ++at < matcher->text_end;) {
        dio_lua_spend(matcher->lua, 1);
        if (*at == pair[1] && --open == 0) return at + 1;
        open += *at == pair[0] && *at != pair[1];
    }
    return NULL;
}

static const char *match_earlier(const Matcher *matcher, const char *at, int index) {
    if (index < 0 || index >= matcher->capture_count || matcher->captures[index].length == OPEN)
        dio_lua_fail(matcher->lua, "invalid capture index %%%d", index + 1);
    Capture capture = matcher->captures[index];
    if (capture.length == POSITION || capture.length > matcher->text_end - at) return NULL;
    dio_lua_spend(matcher->lua, (uint64_t)capture.length / BYTES_AN_INSTRUCTION);
    return memcmp(capture.start, at, (size_t)capture.length) == 0 ? at + capture.length : NULL;
}

/* %b, %f or %1, which take no suffix. Moves `item` past it. */
static const char *match_escape(const Matcher *matcher, const char *at, const char **item) {
    char letter = (*item)[1];
    const char *rest = *item += 2;
    if (letter == 'b') {
        at = match_balance(matcher, at, rest);
        *item += 2;
        return at;
    }
    if (letter != 'f') return match_earlier(matcher, at, letter - '1');
    if (*rest != '[') dio_lua_fail(matcher->lua, "missing '[' after '%%f' in pattern");
    *item = end_of_item(matcher, rest);
    unsigned char before = at == matcher->text ? 0 : (unsigned char)at[-1];
    return !in_set(before, rest, *item) && in_set((unsigned char)*at, rest, *item) ? at : NULL;
}

/* For an item that takes the byte at `at`, and has this suffix. */
static const char *match_repeats(Matcher *matcher, const char *at, const char *item, const char *suffix) {
    const char *end;
    if (*suffix == '-') {
        while (!(end = match(matcher, at, suffix + 1)) && item_takes(matcher, at, item, suffix)) at++;
        return end;
    }
    const char *least = at + (*suffix == '+');
    for (at++; *suffix != '?' && item_takes(matcher, at, item, suffix);) at++;
    while (!(end = match(matcher, at, suffix + 1)) && at > least) at--;
    return end;
}

static const char *match_items(Matcher *matcher, const char *at, const char *item) {
    while (at && item < matcher->pattern_end) {
        dio_lua_spend(matcher->lua, 1);
        if (*item == '(') return open_capture(matcher, at, item);
        if (*item == ')') return close_capture(matcher, at, item);
        if (*item == '$' && item + 1 == matcher->pattern_end) return at == matcher->text_end ? at : NULL;
        if (*item == '%' && (item[1] == 'b' || item[1] == 'f' || isdigit((unsigned char)item[1]))) {
            at = match_escape(matcher, at, &item);
            continue;
        }
        const char *suffix = end_of_item(matcher, item);
        bool is_optional = *suffix == '*' || *suffix == '?' || *suffix == '-';
        bool takes = item_takes(matcher, at, item, suffix);
        if (takes && (is_optional || *suffix == '+')) return match_repeats(matcher, at, item, suffix);
        at = takes ? at + 1 : is_optional ? at : NULL;
        item = suffix + is_optional;
    }
    return at;
}

static const char *match(Matcher *matcher, const char *at, const char *item) {
    if (++matcher->depth > DEEPEST) dio_lua_fail(matcher->lua, "pattern too complex");
    const char *end = match_items(matcher, at, item);
    matcher->depth--;
    return end;
}

static const char *match_at(Matcher *matcher, const char *at) {
    dio_lua_spend(matcher->lua, 1);
    matcher->depth = matcher->capture_count = 0;
    return match(matcher, at, matcher->pattern);
}

static void prepare(Matcher *matcher, lua_State *L, int text, int pattern) {
    size_t length;
    matcher->lua = L;
    matcher->text = luaL_checklstring(L, text, &length);
    matcher->text_end = matcher->text + length;
    matcher->pattern = luaL_checklstring(L, pattern, &length);
    matcher->pattern_end = matcher->pattern + length;
}

static bool take_anchor(Matcher *matcher) {
    bool is_anchored = *matcher->pattern == '^';
    matcher->pattern += is_anchored;
    return is_anchored;
}

/* The offset that the third argument gives. It may be past the end. */
static lua_Integer first_offset(const Matcher *matcher) {
    lua_Integer given = luaL_optinteger(matcher->lua, 3, 1);
    lua_Integer length = matcher->text_end - matcher->text;
    return given > 0 ? given - 1 : given == 0 || given < -length ? 0 : length + given;
}

/* With no captures, the first is the whole match. */
static void push_capture(const Matcher *matcher, int index, const char *start, const char *end) {
    lua_State *L = matcher->lua;
    if (index > 0 && index >= matcher->capture_count)
        dio_lua_fail(L, "invalid capture index %%%d", index + 1);
    Capture capture = matcher->capture_count ? matcher->captures[index] : (Capture){start, end - start};
    if (capture.length == OPEN) dio_lua_fail(L, "unfinished capture");
    if (capture.length == POSITION) {
        lua_pushinteger(L, capture.start - matcher->text + 1);
    } else {
        lua_pushlstring(L, capture.start, (size_t)capture.length);
    }
}

static int push_captures(const Matcher *matcher, const char *start, const char *end) {
    int count = matcher->capture_count ? matcher->capture_count : 1;
    luaL_checkstack(matcher->lua, count + LUA_MINSTACK, "too many captures");
    for (int i = 0; i < count; i++) push_capture(matcher, i, start, end);
    return count;
}

static bool is_plain(const Matcher *matcher) {
    for (const char *at = matcher->pattern; at < matcher->pattern_end; at++)
        if (*at && strchr("^$*+?.([%-", *at)) return false;
    return true;
}

static int find_plain(const Matcher *matcher, const char *from) {
    lua_State *L = matcher->lua;
    size_t length = (size_t)(matcher->pattern_end - matcher->pattern);
    const char *at = memmem(from, (size_t)(matcher->text_end - from), matcher->pattern, length); /* linear */
    dio_lua_spend(L, ((size_t)((at ? at : matcher->text_end) - from) + length) / BYTES_AN_INSTRUCTION);
    if (!at) return 1;
    lua_pushinteger(L, at - matcher->text + 1);
    lua_pushinteger(L, at + length - matcher->text);
    return 2;
}

static int search(lua_State *L, bool gives_places) {
    Matcher matcher;
    prepare(&matcher, L, 1, 2);
    lua_Integer offset = first_offset(&matcher);
    bool plain = gives_places && (lua_toboolean(L, 4) || is_plain(&matcher));
    lua_pushnil(L);
    if (offset > matcher.text_end - matcher.text) return 1;
    if (plain) return find_plain(&matcher, matcher.text + offset);
    bool is_anchored = take_anchor(&matcher);
    for (const char *at = matcher.text + offset;; at++) {
        const char *end = match_at(&matcher, at);
        if (end && !gives_places) return push_captures(&matcher, at, end);
        if (end) {
            lua_pushinteger(L, at - matcher.text + 1);
            lua_pushinteger(L, end - matcher.text);
            return 2 + (matcher.capture_count ? push_captures(&matcher, at, end) : 0);
        }
        if (is_anchored || at == matcher.text_end) return 1;
    }
}

static int find(lua_State *L) {
    return search(L, true);
}

static int match_first(lua_State *L) {
    return search(L, false);
}

/* Its upvalues are the text, the pattern, where to go on from, and where the last match ended. */
static int match_next(lua_State *L) {
    Matcher matcher;
    prepare(&matcher, L, lua_upvalueindex(1), lua_upvalueindex(2));
    for (lua_Integer at = lua_tointeger(L, lua_upvalueindex(3)); at <= matcher.text_end - matcher.text;
         at++) {
        const char *end = match_at(&matcher, matcher.text + at);
        if (!end || end - matcher.text == lua_tointeger(L, lua_upvalueindex(4))) continue;
        lua_pushinteger(L, end - matcher.text);
        lua_copy(L, -1, lua_upvalueindex(3));
        lua_replace(L, lua_upvalueindex(4));
        return push_captures(&matcher, matcher.text + at, end);
    }
    return 0;
}

static int match_all(lua_State *L) {
    Matcher matcher;
    prepare(&matcher, L, 1, 2);
    lua_Integer offset = first_offset(&matcher);
    lua_settop(L, 2);
    lua_pushinteger(L, offset);
    lua_pushinteger(L, -1);
    lua_pushcclosure(L, match_next, 4);
    return 1;
}

enum { REPLACEMENT = 3 };

static void add_template(const Matcher *matcher, luaL_Buffer *result, const char *start, const char *end) {
    size_t length;
    const char *at = lua_tolstring(matcher->lua, REPLACEMENT, &length);
    dio_lua_spend(matcher->lua, length);
    for (const char *last = at + length; at < last; at++) {
        if (*at != '%' || *++at == '%') {
            luaL_addchar(result, *at);
        } else if (*at == '0') {
            luaL_addlstring(result, start, (size_t)(end - start));
        } else if (isdigit((unsigned char)*at)) {
            push_capture(matcher, *at - '1', start, end);
            luaL_addvalue(result);
        } else {
            dio_lua_fail(matcher->lua, "invalid use of '%%' in replacement string");
        }
    }
}

static void add_replacement(const Matcher *matcher, luaL_Buffer *result, const char *start, const char *end) {
    lua_State *L = matcher->lua;
    if (lua_isstring(L, REPLACEMENT)) {
        add_template(matcher, result, start, end);
        return;
    }
    if (lua_istable(L, REPLACEMENT)) {
        push_capture(matcher, 0, start, end);
        lua_gettable(L, REPLACEMENT);
    } else {
        lua_pushvalue(L, REPLACEMENT);
        lua_call(L, push_captures(matcher, start, end), 1);
    }
    if (!lua_toboolean(L, -1)) {
        lua_pop(L, 1);
        luaL_addlstring(result, start, (size_t)(end - start));
        return;
    }
    if (!lua_isstring(L, -1)) dio_lua_fail(L, "invalid replacement value (a %s)", luaL_typename(L, -1));
    luaL_addvalue(result);
}

static int substitute(lua_State *L) {
    Matcher matcher;
    prepare(&matcher, L, 1, 2);
    lua_Integer most = luaL_optinteger(L, 4, LUA_MAXINTEGER);
    luaL_argexpected(
        L, lua_isstring(L, REPLACEMENT) || lua_istable(L, REPLACEMENT) || lua_isfunction(L, REPLACEMENT),
        REPLACEMENT, "string/function/table");
    bool is_anchored = take_anchor(&matcher);
    luaL_Buffer result;
    luaL_buffinit(L, &result);
    const char *at = matcher.text;
    lua_Integer count = 0;
    for (const char *last = NULL; count < most;) {
        const char *end = match_at(&matcher, at);
        if (end && end != last) {
            add_replacement(&matcher, &result, at, end);
            at = last = end;
            count++;
        } else if (at < matcher.text_end) {
            luaL_addchar(&result, *at++);
        } else {
            break;
        }
        if (is_anchored) break;
    }
    luaL_addlstring(&result, at, (size_t)(matcher.text_end - at));
    luaL_pushresult(&result);
    lua_pushinteger(L, count);
    return 2;
}

const luaL_Reg dio_lua_pattern_functions[] = {
    {"find", find}, {"match", match_first}, {"gmatch", match_all}, {"gsub", substitute}, {0}};
