package objects

import (
	"math"

	"knight/internal/samp/protocol"
	"knight/internal/samp/safetext"
	"knight/internal/world/object"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/vm"
)

// The sizes, in pixels, of the picture that `SetObjectMaterialText` draws on.
//
//knight:const objects
const (
	OBJECT_MATERIAL_SIZE_32x32   = 10
	OBJECT_MATERIAL_SIZE_64x32   = 20
	OBJECT_MATERIAL_SIZE_64x64   = 30
	OBJECT_MATERIAL_SIZE_128x32  = 40
	OBJECT_MATERIAL_SIZE_128x64  = 50
	OBJECT_MATERIAL_SIZE_128x128 = 60
	OBJECT_MATERIAL_SIZE_256x32  = 70
	OBJECT_MATERIAL_SIZE_256x64  = 80
	OBJECT_MATERIAL_SIZE_256x128 = 90
	OBJECT_MATERIAL_SIZE_256x256 = 100
	OBJECT_MATERIAL_SIZE_512x64  = 110
	OBJECT_MATERIAL_SIZE_512x128 = 120
	OBJECT_MATERIAL_SIZE_512x256 = 130
	OBJECT_MATERIAL_SIZE_512x512 = 140
)

// How `SetObjectMaterialText` aligns its text.
//
//knight:const objects
const (
	OBJECT_MATERIAL_TEXT_ALIGN_LEFT   = 0
	OBJECT_MATERIAL_TEXT_ALIGN_CENTER = 1
	OBJECT_MATERIAL_TEXT_ALIGN_CENTRE = 1
	OBJECT_MATERIAL_TEXT_ALIGN_RIGHT  = 2
)

// ARGB is a colour as 0xAARRGGBB.
type ARGB uint32

// ArgARGB reads a colour as 0xAARRGGBB, signed or unsigned: alpha comes first.
//
//knight:arg ColourARGB = number
func ArgARGB(a vm.Arg) ARGB { return ARGB(bind.ArgColour(a)) }

// MaterialSize is one of the OBJECT_MATERIAL_SIZE_ constants.
type MaterialSize uint8

// ArgMaterialSize rounds to the nearest valid size, so that one bad line does not stop
// a map from loading.
//
//knight:arg integer number
func ArgMaterialSize(a vm.Arg) MaterialSize {
	size := max(OBJECT_MATERIAL_SIZE_32x32, min(bind.ArgPawnInt(a), OBJECT_MATERIAL_SIZE_512x512))
	return MaterialSize((size + 5) / 10 * 10)
}

// FontSize is the size of the text on a material.
type FontSize = uint8

// ArgFontSize reads a font size, and lowers it to 255 if it is larger.
//
//knight:arg integer number
func ArgFontSize(a vm.Arg) FontSize { return FontSize(min(bind.ArgCount(a), math.MaxUint8)) }

// MaterialModel may be -1, for a colour alone.
type MaterialModel uint16

// ArgMaterialModel reads the model that has a texture.
//
//knight:arg number
func ArgMaterialModel(a vm.Arg) MaterialModel { return MaterialModel(a.Integer(-30000, 0xFFFF)) }

// TextureMaterial describes a material that shows a texture.
func TextureMaterial(model MaterialModel, library, name string, colour ARGB) protocol.Material {
	return protocol.Material{Type: protocol.MaterialTexture, Model: uint16(model), TXD: library, Texture: name, Colour: uint32(colour)}
}

// TextMaterial describes a material that shows text.
func TextMaterial(text string, size MaterialSize, font string, fontSize uint8, bold bool, colour, background ARGB, align uint8) protocol.Material {
	return protocol.Material{
		Type: protocol.MaterialText, Text: safetext.Plain(text, "\n\t"), Size: uint8(size), Font: font, FontSize: fontSize, Bold: bold,
		FontColour: uint32(colour), BackColour: uint32(background), Align: align,
	}
}

// SetObjectMaterial replaces one of the object's textures with a texture of the model
// `modelid`. It is tinted unless `materialColour` is 0. With a model of -1, it only
// tints. It returns `false` unless `materialIndex` is from 0 to 15.
//
//knight:func objects
//knight:default materialColour=0
func SetObjectMaterial(objectid *object.Object,
	materialIndex int, modelid MaterialModel, textureLibrary, textureName string, materialColour ARGB,
) bool {
	return objectid.SetMaterial(materialIndex, TextureMaterial(modelid, textureLibrary, textureName, materialColour))
}

// SetObjectMaterialText replaces one of the object's textures with text, of up to 2048
// bytes. `{RRGGBB}` in the text changes the colour, and a newline starts a line. A
// `materialSize` that does not exist is rounded to the nearest one. It returns `false`
// unless `materialIndex` is from 0 to 15.
//
//knight:func objects
//knight:default materialIndex=0 materialSize=90 fontFace="Arial" fontSize=24 bold=true
//knight:default fontColour=0xFFFFFFFF backgroundColour=0 textAlignment=0
//knight:range textAlignment=0..2
func SetObjectMaterialText(objectid *object.Object,
	text string, materialIndex int, materialSize MaterialSize, fontFace string, fontSize FontSize, bold bool,
	fontColour, backgroundColour ARGB, textAlignment uint8,
) bool {
	return objectid.SetMaterial(materialIndex,
		TextMaterial(text, materialSize, fontFace, fontSize, bold, fontColour, backgroundColour, textAlignment))
}
