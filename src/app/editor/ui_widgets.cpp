/* DioWidgets. A property is a row with its label at the left. */
#include "app/editor/ui_inside.h"

#include <cmath>

namespace {

constexpr float LABEL_SHARE = 0.4F, SLIDER_NUMBER_WIDTH = 54, GAP = 3;
constexpr float GUTTER = 28; /* at the right of each property, for a small button */

DioUi *ui_of(void *context) {
    return static_cast<DioUi *>(context);
}

/* What does not fit beside the widget before it starts a line after all. */
void begin_widget(DioUi *ui, const char *label, float width) {
    if (ui->wants_same_line &&
        ImGui::GetItemRectMax().x + GAP + width <= ImGui::GetCurrentWindow()->WorkRect.Max.x)
        ImGui::SameLine(0, GAP);
    ui->wants_same_line = false;
    dio_ui_push_label(ui, label);
}

template <typename Result> Result end_widget(DioUi *ui, Result result) {
    ui->changed |= static_cast<bool>(result);
    ImGui::PopID();
    return result;
}

void begin_property(DioUi *ui, DioLabel label) {
    begin_widget(ui, label.text, 160);
    ImGui::GetCurrentWindow()->ContentRegionRect.Max.x -= GUTTER;
    if (*label.text) {
        float width = std::floor(ImGui::GetContentRegionAvail().x * LABEL_SHARE);
        ImGui::Dummy({width, ImGui::GetFrameHeight()});
        dio_ui_put_text(ImGui::GetWindowDrawList(), GImGui->LastItemData.Rect, label.text,
                        label.faint ? DIO_UI_FAINT : DIO_UI_TEXT);
        bool is_cut = ImGui::CalcTextSize(label.text).x > width;
        dio_ui_note(ui, {nullptr, is_cut ? label.text : label.help}, is_cut ? label.help : nullptr);
        ImGui::SameLine();
    }
    ImGui::PushStyleColor(ImGuiCol_Text, label.faint ? DIO_UI_FAINT : DIO_UI_TEXT);
    ImGui::BeginGroup();
}

DioTouch end_property(DioUi *ui, DioLabel label, DioTouch touch) {
    ImGui::EndGroup();
    ImGui::GetCurrentWindow()->ContentRegionRect.Max.x += GUTTER;
    ImGui::PopStyleColor();
    dio_ui_note(ui, {label.text});
    return end_widget(ui, touch);
}

DioTouch done_if(bool done) {
    return done ? DIO_TOUCH_DONE : DIO_TOUCH_NONE;
}

DioTyping *typing_of(DioUi *ui, ImGuiID id) {
    for (DioTyping &typing : ui->typing) {
        if (typing.seen < ImGui::GetFrameCount() - 2) typing.id = 0;
        if (typing.id == id) return &typing;
    }
    return nullptr;
}

/* Gives what was typed a pass after the field is left, so that the click that left it is not lost. */
const char *field(DioUi *ui, const char *shown, float width) {
    ImGuiID id = ImGui::GetID("##field");
    DioTyping *typing = typing_of(ui, id);
    if (!typing) dio_ui_set_text(&ui->scratch, shown);
    ImGui::SetNextItemWidth(width);
    bool entered = dio_ui_type_into("##field", typing ? &typing->text : &ui->scratch);
    if (!typing && ImGui::IsItemActive()) {
        typing = ui->typing[0].seen < ui->typing[1].seen ? &ui->typing[0] : &ui->typing[1];
        *typing = {id, 0, false, false, typing->text};
        dio_ui_set_text(&typing->text, dio_text_string(&ui->scratch));
    }
    if (!typing) return nullptr;
    typing->seen = ImGui::GetFrameCount();
    const char *typed = dio_text_string(&typing->text);
    if (ImGui::IsItemActive()) {
        ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), DIO_UI_ACCENT,
                                            3);
    } else if (!typing->left) {
        typing->left = true;
        typing->wanted = !ImGui::IsKeyDown(ImGuiKey_Escape) && (entered || strcmp(typed, shown) != 0);
    } else {
        typing->id = 0;
        if (typing->wanted && !typing->text.failed) return typed;
    }
    return nullptr;
}

bool number_field(DioUi *ui, double *value, float width) {
    char shown[32];
    ImFormatString(shown, sizeof shown, "%.10g", *value);
    const char *typed = field(ui, shown, width);
    if (!typed || strcmp(typed, shown) == 0) return typed;
    double number = 0;
    bool is_number = dio_parse_number(typed, &number);
    if (is_number) *value = number;
    if (!is_number) ui->host.refuse(ui->host.context, typed, "a number");
    return is_number;
}

/* HELD for each new value while the pointer is down, and then DONE with the last. */
DioTouch follow(DioUi *ui, bool moves, double moved_to, double *value) {
    ImGuiID id = ImGui::GetID("held");
    if (moves && moved_to != (ui->held == id ? ui->held_value : *value)) {
        ui->held = id;
        *value = ui->held_value = moved_to;
        return DIO_TOUCH_HELD;
    }
    if (ui->held != id || ImGui::IsMouseDown(0)) return DIO_TOUCH_NONE;
    ui->held = 0;
    *value = ui->held_value;
    return DIO_TOUCH_DONE;
}

bool section(void *context, const char *title, bool open_at_first) {
    begin_widget(ui_of(context), title, FLT_MAX);
    bool open = ImGui::CollapsingHeader("##section", open_at_first ? ImGuiTreeNodeFlags_DefaultOpen : 0);
    ImRect box = GImGui->LastItemData.Rect;
    box.Min.x += ImGui::GetTreeNodeToLabelSpacing() + 2;
    dio_ui_put_text(ImGui::GetWindowDrawList(), box, title, DIO_UI_TEXT);
    dio_ui_note(ui_of(context), {title});
    ImGui::PopID();
    return open;
}

void text(void *context, const char *words, uint32_t color) {
    begin_widget(ui_of(context), "", ui_of(context)->wants_same_line ? ImGui::CalcTextSize(words).x : 0);
    ImGui::PushStyleColor(ImGuiCol_Text, color ? color : DIO_UI_TEXT);
    ImGui::PushTextWrapPos();
    ImGui::TextUnformatted(words);
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
    dio_ui_note(ui_of(context), {words});
    ImGui::PopID();
}

void same_line(void *context) {
    ui_of(context)->wants_same_line = true;
}

bool button(void *context, DioLabel label) {
    DioUi *ui = ui_of(context);
    begin_widget(ui, label.text, ImGui::CalcTextSize(label.text).x + 2 * ImGui::GetStyle().FramePadding.x);
    bool pressed = dio_ui_plain_button(label.text, label.faint ? DIO_UI_FAINT : DIO_UI_TEXT);
    dio_ui_note(ui, label);
    return end_widget(ui, pressed);
}

bool selectable(DioUi *ui, const char *words, uint32_t color, bool chosen) {
    float width = ImMax(ImGui::GetContentRegionAvail().x, 1.0F);
    ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::PushStyleColor(ImGuiCol_Header, DIO_UI_ACCENT & 0x90FFFFFFU);
    bool clicked =
        ImGui::Selectable("##row", chosen, 0, {0, ImGui::CalcTextSize(words, nullptr, false, width).y});
    ImGui::PopStyleColor();
    if (ImGui::IsItemVisible())
        ImGui::GetWindowDrawList()->AddText(nullptr, 0, at, color ? color : DIO_UI_TEXT, words, nullptr,
                                            width);
    dio_ui_note(ui, {words});
    return clicked;
}

bool row(void *context, const char *words, uint32_t color, bool chosen) {
    begin_widget(ui_of(context), words, 80);
    return end_widget(ui_of(context), selectable(ui_of(context), words, color, chosen));
}

DioTouch flag(void *context, DioLabel label, bool *value) {
    begin_property(ui_of(context), label);
    return end_property(ui_of(context), label, done_if(ImGui::Checkbox("##flag", value)));
}

DioTouch numbers(void *context, DioLabel label, double *values, size_t count) {
    begin_property(ui_of(context), label);
    size_t across = count > 4 ? 3 : ImMax<size_t>(count, 1);
    float width = std::floor((ImGui::GetContentRegionAvail().x + GAP) / static_cast<float>(across)) - GAP;
    bool done = false;
    for (size_t i = 0; i < count; i++) {
        if (i % across) ImGui::SameLine(0, GAP);
        ImGui::PushID(static_cast<int>(i));
        done |= number_field(ui_of(context), &values[i], width);
        ImGui::PopID();
    }
    return end_property(ui_of(context), label, done_if(done));
}

DioTouch slider(void *context, DioLabel label, double *value, double min, double max, bool whole) {
    DioUi *ui = ui_of(context);
    begin_property(ui, label);
    double range = max > min && std::isfinite(max - min) ? max - min : 1;
    auto share = static_cast<float>(std::fmin(std::fmax((*value - min) / range, 0), 1));
    ImGui::SetNextItemWidth(-SLIDER_NUMBER_WIDTH - GAP);
    ImGui::PushAllowKeyboardFocus(false);
    ImGui::SliderFloat("##slider", &share, 0, 1, "", ImGuiSliderFlags_NoInput);
    ImGui::PopAllowKeyboardFocus();
    /* Round values: a hundred to a thousand of them. */
    double steps = whole ? 1 : std::pow(10, std::ceil(std::log10(100 / range)));
    double moved_to = std::fmin(std::fmax(std::round((min + share * range) * steps) / steps, min), max);
    DioTouch touch = follow(ui, ImGui::IsItemActive(), moved_to, value);
    ImGui::SameLine(0, GAP);
    if (number_field(ui, value, SLIDER_NUMBER_WIDTH)) touch = DIO_TOUCH_DONE;
    if (touch && whole) *value = std::round(*value);
    return end_property(ui, label, touch);
}

DioTouch string(void *context, DioLabel label, DioText *value) {
    begin_property(ui_of(context), label);
    const char *typed = field(ui_of(context), dio_text_string(value), -FLT_MIN);
    if (typed) dio_ui_set_text(value, typed);
    return end_property(ui_of(context), label, done_if(typed));
}

DioTouch choice(void *context, DioLabel label, const char *const *names, size_t count, size_t *chosen) {
    begin_property(ui_of(context), label);
    ImVec2 at = ImGui::GetCursorScreenPos();
    float height = ImGui::GetFrameHeight();
    ImRect box(at.x + ImGui::GetStyle().FramePadding.x, at.y,
               at.x + ImGui::GetContentRegionAvail().x - height, at.y + height);
    size_t before = *chosen;
    bool done = false;
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (ImGui::BeginCombo("##choice", "", ImGuiComboFlags_HeightLarge)) {
        for (size_t i = 0; i < count; i++) {
            ImGui::PushID(static_cast<int>(i));
            if (selectable(ui_of(context), names[i], 0, i == before)) {
                *chosen = i;
                done = true;
            }
            if (i == before) ImGui::SetItemDefaultFocus();
            ImGui::PopID();
        }
        ImGui::EndCombo();
    }
    if (before < count)
        dio_ui_put_text(ImGui::GetWindowDrawList(), box, names[before], ImGui::GetColorU32(ImGuiCol_Text));
    return end_property(ui_of(context), label, done_if(done));
}

bool hex_field(DioUi *ui, uint32_t *value, bool has_alpha) {
    char shown[12];
    ImFormatString(shown, has_alpha ? 10 : 8, "#%08x", __builtin_bswap32(*value));
    const char *typed = field(ui, shown, -FLT_MIN);
    if (!typed) return false;
    const char *digits = typed + (*typed == '#');
    size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if (digits[count] || (count != 6 && (count != 8 || !has_alpha))) {
        ui->host.refuse(ui->host.context, typed, "a colour, such as #ff8000");
        return false;
    }
    auto number = static_cast<uint32_t>(strtoul(digits, nullptr, 16));
    *value = __builtin_bswap32(count == 6 ? number << 8 | 0xFF : number);
    return true;
}

DioTouch color(void *context, DioLabel label, uint32_t *value, bool has_alpha) {
    DioUi *ui = ui_of(context);
    begin_property(ui, label);
    ImVec4 parts = ImGui::ColorConvertU32ToFloat4(*value);
    ImGuiColorEditFlags flags =
        ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop | ImGuiColorEditFlags_NoInputs |
        ImGuiColorEditFlags_NoSidePreview |
        (has_alpha ? ImGuiColorEditFlags_AlphaBar | ImGuiColorEditFlags_AlphaPreviewHalf
                   : ImGuiColorEditFlags_NoAlpha);
    if (ImGui::ColorButton("##color", parts, flags, {2 * ImGui::GetFrameHeight(), 0}))
        ImGui::OpenPopup("picker");
    bool moves = false;
    if (ImGui::BeginPopup("picker")) {
        moves = ImGui::ColorPicker4("##picker", &parts.x, flags);
        ImGui::EndPopup();
    }
    /* A colour that is picked is meant to be seen. */
    if (has_alpha && *value >> 24 == 0 && parts.w == 0 && ImGui::ColorConvertFloat4ToU32(parts) != *value)
        parts.w = 1;
    double packed = *value;
    DioTouch touch = follow(ui, moves, ImGui::ColorConvertFloat4ToU32(parts), &packed);
    *value = static_cast<uint32_t>(packed);
    ImGui::SameLine(0, GAP);
    return end_property(ui, label, hex_field(ui, value, has_alpha) ? DIO_TOUCH_DONE : touch);
}

} // namespace

DioWidgets dio_ui_widgets(DioUi *ui) {
    return {ui,     section, text,   same_line, button,         row, flag, numbers,
            slider, string,  choice, color,     dio_ui_swatches};
}
