//! Controls that know nothing of effects, and the window's look.

pub mod color;
pub mod curve;
pub mod gradient;
pub mod keys;
pub mod number;

use eframe::egui::{
    self, Align, Align2, Color32, FontId, Id, Layout, Painter, Pos2, Rect, Response, RichText, Role, Sense, Shape,
    Stroke, Ui, UiBuilder, Vec2, WidgetInfo, text::LayoutJob, text::TextWrapping, vec2,
};

pub const ERROR: Color32 = Color32::from_rgb(255, 123, 114);
pub const WARNING: Color32 = Color32::from_rgb(240, 196, 90);
pub const ACCENT: Color32 = Color32::from_rgb(240, 140, 60);
pub const INHERITED: Color32 = Color32::from_rgb(125, 180, 255);
pub const WIRE: Color32 = Color32::from_rgb(140, 220, 170);
pub const TEXT: Color32 = Color32::from_gray(215);
pub const FAINT: Color32 = Color32::from_rgb(128, 134, 146);
pub const PANEL: Color32 = Color32::from_rgb(24, 27, 33);
/// Behind plots, lanes and the canvas.
pub const WELL: Color32 = Color32::from_rgb(15, 17, 21);
pub const RAISED: Color32 = Color32::from_rgb(36, 40, 49);
pub const LINE: Color32 = Color32::from_rgb(52, 57, 68);
pub const AXES: [Color32; 4] = [
    Color32::from_rgb(240, 100, 100),
    Color32::from_rgb(130, 210, 100),
    Color32::from_rgb(100, 160, 255),
    Color32::from_gray(200),
];

/// The height of a control.
pub const CONTROL: f32 = 20.0;
pub const ROW: f32 = 23.0;

pub fn restyle(style: &mut egui::Style) {
    let visuals = &mut style.visuals;
    visuals.panel_fill = PANEL;
    visuals.window_fill = Color32::from_rgb(30, 34, 41);
    visuals.extreme_bg_color = WELL;
    visuals.selection.bg_fill = Color32::from_rgb(178, 82, 24);
    visuals.selection.stroke.color = Color32::WHITE;
    visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(200);
    visuals.widgets.noninteractive.bg_stroke.color = LINE;
    visuals.widgets.inactive.fg_stroke.color = TEXT;
    visuals.widgets.inactive.bg_fill = LINE;
    visuals.widgets.inactive.weak_bg_fill = Color32::from_rgb(47, 52, 63);
    visuals.widgets.hovered.weak_bg_fill = Color32::from_rgb(62, 68, 82);
    visuals.slider_trailing_fill = true;
    style.spacing.scroll = egui::style::ScrollStyle::thin();
    style.spacing.item_spacing = vec2(8.0, 6.0);
    style.spacing.button_padding = vec2(7.0, 3.0);
    style.interaction.selectable_labels = false;
}

pub fn panel_frame(ui: &Ui) -> egui::Frame {
    egui::Frame::side_top_panel(ui.style()).inner_margin(10)
}

pub fn heading(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text.to_uppercase()).size(11.0).extra_letter_spacing(1.0).weak());
}

/// A place for controls side by side. They keep their identity, and so a drag, whatever comes and goes around them.
pub fn cell(ui: &mut Ui, id: Id, rect: Rect) -> Ui {
    let mut cell =
        ui.new_child(UiBuilder::new().scope_id(id).max_rect(rect).layout(Layout::left_to_right(Align::Center)));
    let spacing = cell.spacing_mut();
    spacing.item_spacing.x = 3.0;
    spacing.button_padding = vec2(4.0, 1.0);
    spacing.interact_size = vec2(16.0, CONTROL);
    cell
}

/// Something that the caller paints, with a name for screen readers.
pub fn handle(ui: &Ui, rect: Rect, id: Id, sense: Sense, name: &str) -> Response {
    let response = ui.interact(rect, id, sense);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    response
}

/// One line from the left of `rect`, cut short if it does not fit. Returns its width.
pub fn paint_label(painter: &Painter, rect: Rect, text: &str, size: f32, color: Color32) -> f32 {
    let mut job = LayoutJob::simple_singleline(text.into(), FontId::proportional(size), color);
    job.wrap = TextWrapping::truncate_at_width(rect.width().max(1.0));
    let galley = painter.layout_job(job);
    let size = galley.size();
    painter.galley(rect.left_center() - vec2(0.0, size.y / 2.0), galley, color);
    size.x
}

pub fn paint_note(painter: &Painter, at: Pos2, anchor: Align2, text: &str) {
    painter.text(at, anchor, text, FontId::proportional(10.5), FAINT);
}

pub fn diamond(centre: Pos2, radius: f32, fill: Color32, stroke: impl Into<Stroke>) -> Shape {
    let corners = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|way| centre + way * radius);
    Shape::convex_polygon(corners.into(), fill, stroke.into())
}

#[derive(Clone, Copy)]
pub enum Icon {
    Plus,
    Minus,
    /// A small curve, for turning a plain value into a node.
    Node,
    Dots,
    Folded,
    Unfolded,
}

pub fn paint_icon(painter: &Painter, centre: Pos2, icon: Icon, color: Color32) {
    let line = |points: &[(f32, f32)]| {
        painter.line(points.iter().map(|&(x, y)| centre + vec2(x, y)).collect(), Stroke::new(1.4, color));
    };
    match icon {
        Icon::Plus => {
            line(&[(-4.5, 0.0), (4.5, 0.0)]);
            line(&[(0.0, -4.5), (0.0, 4.5)]);
        }
        Icon::Minus => line(&[(-4.5, 0.0), (4.5, 0.0)]),
        Icon::Node => line(&[(-5.0, 4.0), (-2.5, 3.5), (-1.0, 2.0), (1.0, -2.0), (2.5, -3.5), (5.0, -4.0)]),
        Icon::Dots => painter.extend([-4.0, 0.0, 4.0].map(|y| Shape::circle_filled(centre + vec2(0.0, y), 1.2, color))),
        Icon::Folded => line(&[(-2.0, -4.0), (2.0, 0.0), (-2.0, 4.0)]),
        Icon::Unfolded => line(&[(-4.0, -2.0), (0.0, 2.0), (4.0, -2.0)]),
    }
}

pub fn icon_button(ui: &Ui, rect: Rect, id: Id, icon: Icon, name: &str) -> Response {
    let response = handle(ui, rect, id, Sense::click(), name);
    if response.hovered() {
        ui.painter().rect_filled(rect, 3.0, LINE);
    }
    paint_icon(
        ui.painter(),
        rect.center(),
        icon,
        if response.hovered() { Color32::WHITE } else { Color32::from_white_alpha(110) },
    );
    response
}

/// A list to choose from, as wide as there is room. Gives the choice once it is made.
pub fn choice(
    ui: &mut Ui,
    name: &str,
    chosen: &str,
    options: impl FnOnce() -> Vec<(String, String)>,
) -> Option<String> {
    let mut made = None;
    let combo = egui::ComboBox::from_id_salt(name).selected_text(chosen).width(ui.available_width()).height(320.0);
    let list = combo.truncate().show_ui(ui, |ui| {
        let options = options();
        if options.is_empty() {
            ui.weak("There are none yet");
        }
        for (option, help) in options {
            let mut response = ui.selectable_label(option == chosen, &option);
            if !help.is_empty() {
                response = response.on_hover_text(help);
            }
            if response.clicked() && option != chosen {
                made = Some(option);
            }
        }
    });
    list.response.accessible_name(name);
    made
}

/// Gives the text once it has been typed whole.
pub fn text_field(ui: &mut Ui, name: &str, text: &str) -> Option<String> {
    let id = ui.make_persistent_id(name);
    let mut typed = ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| text.into());
    let field = egui::TextEdit::singleline(&mut typed).desired_width(ui.available_width() - 8.0).margin(vec2(4.0, 2.0));
    let response = ui.add(field).accessible_name(name);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, typed));
        return None;
    }
    (typed != text && !ui.input(|input| input.key_pressed(egui::Key::Escape))).then_some(typed)
}

/// What `value` was when the drag began. A drag that went by the value itself would lose small moves to rounding.
pub fn at_drag_start<T: Clone + Send + Sync + 'static>(response: &Response, value: T) -> T {
    let id = response.id.with(("at drag start", std::any::type_name::<T>()));
    response.ctx.data_mut(|data| {
        if response.drag_started() || !response.dragged() {
            data.insert_temp(id, value.clone());
        }
        data.get_temp(id).unwrap_or(value)
    })
}
