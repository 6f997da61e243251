/* Dear ImGui's context, its look and its passes. */
#include "app/editor/ui_inside.h"

#include <SDL_keycode.h>
#include <backends/imgui_impl_opengl3.h>
#include <new>

namespace {

constexpr float TEXT_SIZE = 15, HEADING_SIZE = 18;

/* In the order of ImGuiKey. */
constexpr int KEYS[] = {SDLK_TAB,      SDLK_LEFT,   SDLK_RIGHT,  SDLK_UP,       SDLK_DOWN,   SDLK_PAGEUP,
                        SDLK_PAGEDOWN, SDLK_HOME,   SDLK_END,    SDLK_INSERT,   SDLK_DELETE, SDLK_BACKSPACE,
                        SDLK_SPACE,    SDLK_RETURN, SDLK_ESCAPE, SDLK_KP_ENTER, SDLK_a,      SDLK_c,
                        SDLK_v,        SDLK_x,      SDLK_y,      SDLK_z};
static_assert(DIO_COUNT(KEYS) == ImGuiKey_COUNT);

void paint(ImU32 color, std::initializer_list<ImGuiCol> parts) {
    for (ImGuiCol part : parts) ImGui::GetStyle().Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
}

void set_style() {
    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowPadding = {10, 8};
    style.FramePadding = {7, 4};
    style.ItemSpacing = {6, 5};
    style.WindowMinSize = {1, 1};
    style.WindowBorderSize = 0;
    style.FrameRounding = style.GrabRounding = 3;
    style.PopupRounding = style.ChildRounding = 4;
    style.ScrollbarSize = 11;
    paint(DIO_UI_TEXT, {ImGuiCol_Text});
    paint(DIO_UI_FAINT, {ImGuiCol_TextDisabled});
    paint(DIO_UI_BAR, {ImGuiCol_PopupBg});
    paint(0, {ImGuiCol_ScrollbarBg, ImGuiCol_NavHighlight});
    paint(IM_COL32(26, 28, 33, 255), {ImGuiCol_FrameBg});
    paint(IM_COL32(20, 22, 26, 255), {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive});
    paint(IM_COL32(56, 61, 71, 255), {ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_Separator});
    paint(IM_COL32(72, 79, 92, 255),
          {ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_Border, ImGuiCol_ScrollbarGrab});
    paint(DIO_UI_ACCENT,
          {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_SliderGrab, ImGuiCol_TextSelectedBg});
    paint(DIO_UI_BRIGHT, {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive});
}

ImFont *add_font(const DioUiHost &host, float size, const ImWchar *ranges) {
    ImFontConfig config;
    config.SizePixels = size * host.scale;
    config.OversampleH = 2;
    config.RasterizerMultiply = 1.15F;
    ImFontAtlas *atlas = ImGui::GetIO().Fonts;
    return host.font ? atlas->AddFontFromFileTTF(host.font, config.SizePixels, &config, ranges)
                     : atlas->AddFontDefault(&config);
}

} // namespace

DioUi *dio_ui_create(const DioUiHost *host) {
    /* Latin, Greek and Cyrillic, punctuation, currencies, arrows and shapes. */
    static const ImWchar ranges[] = {0x20,   0x24F,  0x370,  0x52F,  0x1E00, 0x1EFF, 0x2010, 0x20BF, 0x2190,
                                     0x2193, 0x2212, 0x2212, 0x25A0, 0x25CF, 0xFFFD, 0xFFFD, 0};
    auto *ui = new (std::nothrow) DioUi{*host};
    if (!ui) return nullptr;
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = io.LogFilename = nullptr;
    io.ConfigInputTextCursorBlink = false; /* which would need frames while nothing happens */
    io.DisplayFramebufferScale = {host->scale, host->scale};
    io.FontGlobalScale = 1 / host->scale;
    io.ClipboardUserData = host->context;
    io.GetClipboardTextFn = host->paste;
    io.SetClipboardTextFn = host->copy;
    for (int key = 0; key < ImGuiKey_COUNT; key++) io.KeyMap[key] = key;
    set_style();
    add_font(*host, TEXT_SIZE, ranges);
    ui->heading = add_font(*host, HEADING_SIZE, ranges);
    if (ImGui_ImplOpenGL3_Init("#version 330 core") && ImGui_ImplOpenGL3_CreateDeviceObjects()) return ui;
    dio_ui_destroy(ui);
    return nullptr;
}

void dio_ui_destroy(DioUi *ui) {
    if (!ui) return;
    if (ImGui::GetIO().BackendRendererUserData) ImGui_ImplOpenGL3_Shutdown();
    for (DioText *text : {&ui->typing[0].text, &ui->typing[1].text, &ui->scratch, &ui->filter})
        dio_text_release(text);
    delete ui;
    ImGui::DestroyContext();
}

void dio_ui_begin(DioUi *ui, const DioUiInput *input) {
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = {input->width, input->height};
    io.DeltaTime = ImMax(static_cast<float>(input->seconds), 1e-4F);
    io.MousePos = {input->x, input->y};
    io.MouseDown[0] = input->button;
    io.MouseWheel = input->wheel;
    io.KeyShift = input->shift;
    io.KeyCtrl = input->control;
    for (int key = 0; key < ImGuiKey_COUNT; key++) io.KeysDown[key] = KEYS[key] == input->key;
    if (input->text) io.AddInputCharactersUTF8(input->text);
    ui->changed = false;
    ImGui::NewFrame();
}

bool dio_ui_end(DioUi *ui) {
    /* A panel stops at a change, perhaps before the widget that has just taken the focus. */
    if (ui->changed) ImGui::KeepAliveID(ImGui::GetActiveID());
    ImGui::EndFrame();
    return ui->changed;
}

void dio_ui_draw(const DioUi * /*ui*/) {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

DioUiFocus dio_ui_focus(const DioUi *ui) {
    if (GImGui->ActiveId && GImGui->ActiveId == GImGui->InputTextState.ID) return DIO_UI_TYPING;
    if (GImGui->ActiveId && ui->held) return DIO_UI_SLIDING;
    return GImGui->OpenPopupStack.empty() ? DIO_UI_FREE : DIO_UI_CHOOSING;
}

bool dio_ui_has_pointer(const DioUi * /*ui*/) {
    return ImGui::GetIO().WantCaptureMouse;
}

bool dio_ui_points_at_text(const DioUi * /*ui*/) {
    return ImGui::GetMouseCursor() == ImGuiMouseCursor_TextInput;
}

void dio_ui_let_go(DioUi *ui) {
    ui->held = 0;
    ImGui::ClearActiveID();
    GImGui->OpenPopupStack.resize(0);
}
