/* A grid of pictures with a filter. */
#include "app/editor/ui_inside.h"

namespace {

constexpr float CELL = 56, GAP = 4;
constexpr int MOST_ROWS = 4;

bool swatch(DioUi *ui, const char *name, unsigned texture, bool chosen) {
    bool clicked = ImGui::InvisibleButton("##swatch", {CELL, CELL});
    ImRect box = GImGui->LastItemData.Rect;
    ImDrawList *list = ImGui::GetWindowDrawList();
    list->AddRectFilled(box.Min, box.Max, DIO_UI_GROUND);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): Dear ImGui takes a texture as a pointer */
    if (texture) list->AddImage(reinterpret_cast<ImTextureID>(uintptr_t{texture}), box.Min, box.Max);
    ImRect caption(box.Min.x, box.Max.y - 14, box.Max.x, box.Max.y);
    list->AddRectFilled(caption.Min, caption.Max, IM_COL32(0, 0, 0, 170));
    caption.Expand({-2, 0});
    ImGui::SetWindowFontScale(0.8F);
    dio_ui_put_text(list, caption, name, DIO_UI_TEXT);
    ImGui::SetWindowFontScale(1);
    if (chosen || ImGui::IsItemHovered())
        list->AddRect(box.Min, box.Max, chosen ? DIO_UI_BRIGHT : DIO_UI_FAINT, 0, 0, 2);
    dio_ui_note(ui, {name, name});
    return clicked;
}

} // namespace

DioTouch dio_ui_swatches(void *context, size_t count, const char *(*name)(void *, size_t),
                         const DioImage *(*image)(void *, size_t), void *owner, size_t *chosen) {
    auto *ui = static_cast<DioUi *>(context);
    ui->wants_same_line = false;
    dio_ui_push_label(ui, "swatches");
    ImGui::SetNextItemWidth(-FLT_MIN);
    dio_ui_type_into("##filter", &ui->filter, "Filter");
    dio_ui_note(ui, {"Filter"});
    ImVector<size_t> shown;
    for (size_t i = 0; i < count; i++)
        if (!ui->filter.length || ImStristr(name(owner, i), nullptr, ui->filter.bytes, nullptr))
            shown.push_back(i);
    float width = ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ScrollbarSize;
    int across = ImMax(static_cast<int>((width + GAP) / (CELL + GAP)), 1);
    int rows = (shown.Size + across - 1) / across;
    bool done = false;
    if (ImGui::BeginChild("grid", {0, static_cast<float>(ImClamp(rows, 1, MOST_ROWS)) * (CELL + GAP)})) {
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {GAP, GAP});
        ImGuiListClipper clipper;
        for (clipper.Begin(rows, CELL + GAP); clipper.Step();)
            for (int i = clipper.DisplayStart * across; i < ImMin(clipper.DisplayEnd * across, shown.Size);
                 i++) {
                unsigned texture =
                    ui->host.texture(ui->host.context, name(owner, shown[i]), image, owner, shown[i]);
                if (i % across) ImGui::SameLine();
                ImGui::PushID(i);
                if (swatch(ui, name(owner, shown[i]), texture, shown[i] == *chosen)) {
                    *chosen = shown[i];
                    done = true;
                }
                ImGui::PopID();
            }
        ImGui::PopStyleVar();
    }
    ImGui::EndChild();
    ImGui::PopID();
    ui->changed |= done;
    return done ? DIO_TOUCH_DONE : DIO_TOUCH_NONE;
}
