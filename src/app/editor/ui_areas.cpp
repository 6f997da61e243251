/* Areas and dialogs, and the pieces that only the window itself uses. */
#include "app/editor/ui_inside.h"

namespace {

constexpr ImGuiWindowFlags FIXED = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoSavedSettings;
constexpr float GROUP_GAP = 16, KEY_COLUMN = 150, TOOLTIP_WIDTH = 340;

ImRect rect_of(DioUiBox box) {
    return {box.x, box.y, box.x + box.width, box.y + box.height};
}

float needed_height() {
    const ImGuiWindow *window = ImGui::GetCurrentWindow();
    return window->DC.CursorMaxPos.y - window->DC.CursorStartPos.y + 2 * window->WindowPadding.y;
}

int grow_text(ImGuiInputTextCallbackData *data) {
    auto *text = static_cast<DioText *>(data->UserData);
    auto wanted = static_cast<size_t>(data->BufTextLen) + 1;
    if (wanted > text->capacity) dio_grow(&text->bytes, &text->capacity, wanted, 1);
    data->Buf = text->bytes;
    data->BufSize = static_cast<int>(text->capacity);
    return 0;
}

} // namespace

void dio_ui_push_label(DioUi *ui, const char *label) {
    ImGuiID hash = ImHashData(label, strlen(label));
    int use = (*ui->uses.GetIntRef(hash))++;
    ImGui::PushID(static_cast<int>(ImHashData(&use, sizeof use, hash)));
}

void dio_ui_note(DioUi *ui, DioLabel label, const char *key) {
    ImRect box = GImGui->LastItemData.Rect;
    if (ui->host.place && label.text)
        ui->host.place(ui->host.context, label.text, {box.Min.x, box.Min.y, box.GetWidth(), box.GetHeight()});
    if (!label.help || ImGui::IsAnyItemActive() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled))
        return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(TOOLTIP_WIDTH);
    ImGui::TextUnformatted(label.help);
    if (key && *key) ImGui::TextColored(ImColor(DIO_UI_BRIGHT), "%s", key);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

void dio_ui_put_text(ImDrawList *list, const ImRect &box, const char *text, ImU32 color) {
    ImFont *font = ImGui::GetFont();
    float size = ImGui::GetFontSize();
    ImVec2 at = ImFloor({box.Min.x, box.GetCenter().y - size / 2});
    const char *line_end = text + strcspn(text, "\n");
    const char *end = nullptr;
    font->CalcTextSizeA(size, box.GetWidth() + 1, 0, text, line_end, &end);
    if (*end) {
        float room = box.GetWidth() - ImGui::CalcTextSize("...").x;
        float width = font->CalcTextSizeA(size, room, 0, text, line_end, &end).x;
        if (room > 0) list->AddText({at.x + width, at.y}, color, "...");
    }
    if (end > text) list->AddText(at, color, text, end);
}

bool dio_ui_plain_button(const char *text, ImU32 color) {
    float padding = ImGui::GetStyle().FramePadding.x;
    float width = ImMin(ImGui::CalcTextSize(text).x + 2 * padding, ImGui::GetContentRegionAvail().x);
    bool pressed = ImGui::Button("##button", {width, ImGui::GetFrameHeight()});
    ImRect box = GImGui->LastItemData.Rect;
    box.Expand({-padding, 0});
    dio_ui_put_text(ImGui::GetWindowDrawList(), box, text, color);
    return pressed;
}

void dio_ui_set_text(DioText *text, const char *value) {
    text->length = 0;
    dio_text_print(text, "%s", value);
}

bool dio_ui_type_into(const char *name, DioText *text, const char *hint) {
    if (!text->bytes && dio_grow(&text->bytes, &text->capacity, 1, 1)) *text->bytes = 0;
    if (!text->bytes) return false;
    bool entered =
        ImGui::InputTextWithHint(name, hint, text->bytes, text->capacity,
                                 ImGuiInputTextFlags_CallbackResize | ImGuiInputTextFlags_AutoSelectAll |
                                     ImGuiInputTextFlags_EnterReturnsTrue,
                                 grow_text, text);
    text->length = strlen(text->bytes);
    return entered;
}

void dio_ui_begin_area(DioUi *ui, const char *name, DioUiBox box, uint32_t ground, bool scrolls) {
    ImGui::SetNextWindowPos({box.x, box.y});
    ImGui::SetNextWindowSize({ImMax(box.width, 1.0F), ImMax(box.height, 1.0F)});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, ground);
    ImGui::Begin(name, nullptr,
                 FIXED | ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoBringToFrontOnFocus |
                     (scrolls ? 0 : ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse));
    ImGui::PopStyleColor();
    ui->uses.Data.resize(0);
    ui->has_tool = ui->wants_same_line = false;
}

float dio_ui_end_area(DioUi *ui) {
    /* A panel that stopped at a change keeps its height, and so its place. */
    ImGuiWindow *window = ImGui::GetCurrentWindow();
    if (ui->changed) window->DC.CursorMaxPos.y = window->DC.CursorStartPos.y + window->ContentSize.y;
    float height = needed_height();
    ImGui::End();
    return height;
}

void dio_ui_begin_dialog(DioUi *ui, const char *name, float width) {
    ImVec2 whole = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(whole);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, IM_COL32(8, 9, 12, 130));
    ImGui::PushStyleColor(ImGuiCol_ChildBg, DIO_UI_PANEL);
    ImGui::Begin(name, nullptr, FIXED | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    ImVec2 size = ImMax(ImMin({width, ui->dialog_height}, whole - ImVec2(24, 24)), {48, 48});
    ImGui::SetCursorPos(ImFloor((whole - size) * ImVec2(0.5F, 0.4F)));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {18, 16});
    ImGui::BeginChild("dialog", size, true);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor(2);
    ui->uses.Data.resize(0);
    ui->has_tool = ui->wants_same_line = false;
}

void dio_ui_end_dialog(DioUi *ui) {
    ui->dialog_height = needed_height();
    ImGui::EndChild();
    ImGui::End();
}

bool dio_ui_tool(DioUi *ui, DioUiTool tool) {
    float gap = tool.starts_group ? GROUP_GAP : 3;
    float width = ImGui::CalcTextSize(tool.label.text).x + 2 * ImGui::GetStyle().FramePadding.x;
    if (ui->has_tool && ImGui::GetItemRectMax().x + gap + width <= ImGui::GetCurrentWindow()->WorkRect.Max.x)
        ImGui::SameLine(0, gap);
    ui->has_tool = true;
    dio_ui_push_label(ui, tool.label.text);
    ImGui::BeginDisabled(tool.label.faint);
    for (ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered})
        ImGui::PushStyleColor(part, ImGui::GetStyleColorVec4(tool.lit ? ImGuiCol_ButtonActive : part));
    bool pressed = dio_ui_plain_button(tool.label.text,
                                       ImGui::GetColorU32(tool.label.faint ? DIO_UI_FAINT : DIO_UI_TEXT));
    ImGui::PopStyleColor(2);
    ImGui::EndDisabled();
    dio_ui_note(ui, tool.label, tool.key);
    ImGui::PopID();
    return pressed;
}

void dio_ui_space(DioUi * /*ui*/) {
    ImGui::Dummy({0, 6});
}

void dio_ui_heading(DioUi *ui, const char *text) {
    if (ImGui::GetCursorPosY() > ImGui::GetCurrentWindow()->WindowPadding.y) dio_ui_space(ui);
    ImGui::PushFont(ui->heading);
    ImGui::TextWrapped("%s", text);
    ImGui::PopFont();
    ImGui::Spacing();
}

void dio_ui_help_row(DioUi * /*ui*/, const char *key, const char *text) {
    ImGui::TextColored(ImColor(DIO_UI_BRIGHT), "%s", key);
    ImGui::SameLine(KEY_COLUMN);
    ImGui::PushTextWrapPos();
    ImGui::TextUnformatted(text);
    ImGui::PopTextWrapPos();
}

void dio_ui_answer(DioUi * /*ui*/, DioText *text) {
    if (!ImGui::IsAnyItemActive() && !ImGui::IsMouseDown(0)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-FLT_MIN);
    dio_ui_type_into("##answer", text);
}

void dio_ui_fill(DioUi * /*ui*/, DioUiBox box, uint32_t color) {
    ImGui::GetBackgroundDrawList()->AddRectFilled(rect_of(box).Min, rect_of(box).Max, color);
}

void dio_ui_write(DioUi * /*ui*/, DioUiBox box, const char *text, uint32_t color) {
    dio_ui_put_text(ImGui::GetBackgroundDrawList(), rect_of(box), text, color);
}

float dio_ui_text_width(const DioUi * /*ui*/, const char *text) {
    return ImGui::CalcTextSize(text).x;
}
