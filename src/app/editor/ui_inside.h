/* What the bridge's C++ files share. Neither they nor Dear ImGui throw. */
#ifndef DIO_APP_EDITOR_UI_INSIDE_H
#define DIO_APP_EDITOR_UI_INSIDE_H

extern "C" {
#include "app/editor/ui.h"
}

#include <imgui.h>
#define IMGUI_DEFINE_MATH_OPERATORS
#include <imgui_internal.h>
#include <initializer_list>

/* A field's text, from when it takes the focus until the pass after it loses it. */
struct DioTyping {
    ImGuiID id;
    int seen;
    bool left, wanted;
    DioText text;
};

struct DioUi {
    DioUiHost host;
    ImFont *heading;
    ImGuiStorage uses; /* of each label in this pass */
    DioTyping typing[2];
    DioText scratch, filter;
    ImGuiID held; /* the slider or colour that is moving */
    double held_value;
    bool changed, wants_same_line, has_tool;
    float dialog_height;
};

/* Makes the current id from a label and the number of its uses so far. End it with ImGui::PopID. */
void dio_ui_push_label(DioUi *ui, const char *label);
/* After a widget: shows its help, and tells the host where it is. */
void dio_ui_note(DioUi *ui, DioLabel label, const char *key = nullptr);
void dio_ui_put_text(ImDrawList *list, const ImRect &box, const char *text, ImU32 color);
bool dio_ui_plain_button(const char *text, ImU32 color);
bool dio_ui_type_into(const char *name, DioText *text, const char *hint = ""); /* true on Enter */
void dio_ui_set_text(DioText *text, const char *value);

DioTouch dio_ui_swatches(void *context, size_t count, const char *(*name)(void *, size_t),
                         const DioImage *(*image)(void *, size_t), void *owner, size_t *chosen);

#endif
