package screen

import (
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world/textdraw"
	"knight/scripting/internal/vm"
)

// TextDrawLetterSize sets the width and height of its letters.
//
//knight:func textdraws
func TextDrawLetterSize(s *vm.Script, textid *textdraw.TextDraw, width, height float32) {
	textid.Restyle(s.Origin().Scope, func(st *textdraw.Style) { st.LetterSize = geom.Vec2{X: width, Y: height} })
}

// TextDrawTextSize sets the size of its box, sprite and clickable area. For text
// aligned left or right these are the far corner; for centred text they are swapped.
//
//knight:func textdraws
func TextDrawTextSize(s *vm.Script, textid *textdraw.TextDraw, width, height float32) {
	textid.Restyle(s.Origin().Scope, func(st *textdraw.Style) { st.TextSize = geom.Vec2{X: width, Y: height} })
}

// TextDrawAlignment aligns its text by a `TEXT_DRAW_ALIGN_*`.
//
//knight:func textdraws
func TextDrawAlignment(s *vm.Script, textid *textdraw.TextDraw, alignment int) {
	textid.Restyle(s.Origin().Scope, func(st *textdraw.Style) { st.Alignment = textdraw.Alignment(alignment) })
}

// TextDrawColor sets the colour of its text or sprite.
//
//knight:func textdraws alias=TextDrawColour
func TextDrawColor(s *vm.Script, textid *textdraw.TextDraw, textColor protocol.Colour) {
	textid.Restyle(s.Origin().Scope, func(st *textdraw.Style) { st.Colour = textColor })
}

// TextDrawUseBox puts a box behind its text, or takes it away.
//
//knight:func textdraws
func TextDrawUseBox(s *vm.Script, textid *textdraw.TextDraw, enableBox bool) {
	textid.Restyle(s.Origin().Scope, func(st *textdraw.Style) { st.Box = enableBox })
}

// TextDrawBoxColor sets the colour of its box.
//
//knight:func textdraws alias=TextDrawBoxColour
func TextDrawBoxColor(s *vm.Script, textid *textdraw.TextDraw, boxColor protocol.Colour) {
	textid.Restyle(s.Origin().Scope, func(st *textdraw.Style) { st.BoxColour = boxColor })
}

// TextDrawBackgroundColor sets the colour of its shadow and outline, or behind its model.
//
//knight:func textdraws alias=TextDrawBackgroundColour
func TextDrawBackgroundColor(s *vm.Script, textid *textdraw.TextDraw, backgroundColor protocol.Colour) {
	textid.Restyle(s.Origin().Scope, func(st *textdraw.Style) { st.BackColour = backgroundColor })
}

// TextDrawSetShadow sets how far its shadow falls; 0 is none.
//
//knight:func textdraws
func TextDrawSetShadow(s *vm.Script, textid *textdraw.TextDraw, shadowSize int) {
	textid.Restyle(s.Origin().Scope, func(st *textdraw.Style) { st.Shadow = uint8(shadowSize) })
}

// TextDrawSetOutline sets how thick its outline is; 0 is none.
//
//knight:func textdraws
func TextDrawSetOutline(s *vm.Script, textid *textdraw.TextDraw, outlineSize int) {
	textid.Restyle(s.Origin().Scope, func(st *textdraw.Style) { st.Outline = uint8(outlineSize) })
}

// TextDrawFont sets a `TEXT_DRAW_FONT_*`. With 4 its text names a sprite, and
// with 5 it draws a model. Any other number is font 0.
//
//knight:func textdraws
func TextDrawFont(s *vm.Script, textid *textdraw.TextDraw, font int) {
	if font < TEXT_DRAW_FONT_0 || font > TEXT_DRAW_FONT_MODEL_PREVIEW {
		font = TEXT_DRAW_FONT_0
	}
	textid.Restyle(s.Origin().Scope, func(st *textdraw.Style) { st.Font = uint8(font) })
}

// TextDrawSetProportional chooses between letters of their own width and of equal width.
//
//knight:func textdraws
func TextDrawSetProportional(s *vm.Script, textid *textdraw.TextDraw, proportional bool) {
	textid.Restyle(s.Origin().Scope, func(st *textdraw.Style) { st.Proportional = proportional })
}

// TextDrawSetSelectable lets it be clicked after `SelectTextDraw`.
//
//knight:func textdraws
func TextDrawSetSelectable(s *vm.Script, textid *textdraw.TextDraw, selectable bool) {
	textid.Restyle(s.Origin().Scope, func(st *textdraw.Style) { st.Selectable = selectable })
}

// TextDrawSetPreviewModel sets the skin, vehicle or object that font 5 draws.
//
//knight:func textdraws
func TextDrawSetPreviewModel(s *vm.Script, textid *textdraw.TextDraw, model int) {
	textid.Restyle(s.Origin().Scope, func(st *textdraw.Style) { st.Model = uint16(model) })
}

// TextDrawSetPreviewRot turns its model, in degrees. A smaller `zoom` is nearer.
//
//knight:func textdraws
//knight:default zoom=1
func TextDrawSetPreviewRot(s *vm.Script, textid *textdraw.TextDraw, rotation geom.Vec3, zoom float32) {
	textid.Restyle(s.Origin().Scope, func(st *textdraw.Style) { st.Rot, st.Zoom = rotation, zoom })
}

// TextDrawSetPreviewVehCol paints the vehicle that it draws.
//
//knight:func textdraws alias=TextDrawSetPreviewVehicleColours,TextDrawSetPreviewVehicleColors
func TextDrawSetPreviewVehCol(s *vm.Script, textid *textdraw.TextDraw, colour1, colour2 int) {
	textid.Restyle(s.Origin().Scope, func(st *textdraw.Style) { st.Colour1, st.Colour2 = int16(colour1), int16(colour2) })
}
