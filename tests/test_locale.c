/* A program that embeds the library may set any locale. Every byte read and written stays the same. */
#include "support/commands.h"

#include <locale.h>

#define PLAY(world) "play " WORLDS world " --headless --input " WORLDS "walk.txt --dump --record @/walk.txt"

static const char *const lines[] = {
    PLAY("rooms.toml"),
    PLAY("scene.html"),
    PLAY("city.grammar"),
    PLAY("physics.json"),
    PLAY("rpg.json"),
    PLAY("hero.anim.json"),
    PLAY("cave.tmx"),
    PLAY("game.diorama"),
    "check " WORLDS "rooms.toml " WORLDS "cave.ldtk --json",
    "convert " WORLDS "maps/doom.wad -o @",
    "convert " WORLDS "maps/build.map -o @",
    "convert " WORLDS "cave.tmx -o @",
    "convert " WORLDS "cave.tmj -o @",
    "convert " WORLDS "cave.ldtk -o @",
    "convert " WORLDS "sheet.json -o @",
    "export " WORLDS "scene.html -o @/scene.obj",
    "export " WORLDS "scene.html -o @/scene.glb",
    "export " WORLDS "city.grammar --define length=2.5 -o @/city.json",
    "render " WORLDS "rooms.toml --size 64x36 --camera 1.5,4.5,1.25,10.5 -o @/rooms.png",
    "render " WORLDS "scene.html --size 64x36 -o @/scene.png",
    "set @/old.json /scene/dt 0.25",
    "schema terrain",
};

static uint64_t outcome_of(const char *line) {
    reset_output_folder();
    if (run_command(line) != 0) FAIL("%s\n%s", line, what_was_said());
    return digest_of(output_folder) + digest_of(transcript);
}

TEST(a_decimal_comma_and_a_dotless_i_change_nothing) {
    uint64_t plain[DIO_COUNT(lines)];
    for (size_t i = 0; i < DIO_COUNT(lines); i++) plain[i] = outcome_of(lines[i]);
    use_foreign_locale();
    size_t changed = 0;
    for (size_t i = 0; i < DIO_COUNT(lines); i++)
        if (outcome_of(lines[i]) != plain[i]) changed++, print_error("another result: %s\n", lines[i]);
    setlocale(LC_ALL, "C");
    assert_int_equal(changed, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {CASE(a_decimal_comma_and_a_dotless_i_change_nothing)};
    return cmocka_run_group_tests(tests, begin_commands, NULL);
}
