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

type ARGB uint32

// ArgARGB reads a colour as 0xAARRGGBB, signed or unsigned: alpha comes first.
//
//knight:arg ColourARGB = number
func ArgARGB(a vm.Arg) ARGB { return ARGB(bind.ArgColour(a)) }

type MaterialSize uint8

// ArgMaterialSize takes the nearest that exists, so that one bad line does not stop a map.
//
//knight:arg integer number
func ArgMaterialSize(a vm.Arg) MaterialSize {
	size := max(OBJECT_MATERIAL_SIZE_32x32, min(bind.ArgPawnInt(a), OBJECT_MATERIAL_SIZE_512x512))
	return MaterialSize((size + 5) / 10 * 10)
}

type FontSize = uint8

//knight:arg integer number
func ArgFontSize(a vm.Arg) FontSize { return FontSize(min(bind.ArgCount(a), math.MaxUint8)) }

// MaterialModel may be -1, for a colour alone.
type MaterialModel uint16

//knight:arg number
func ArgMaterialModel(a vm.Arg) MaterialModel { return MaterialModel(a.Integer(-30000, 0xFFFF)) }

func TextureMaterial(model MaterialModel, library, name string, colour ARGB) protocol.Material {
	return protocol.Material{Type: protocol.MaterialTexture, Model: uint16(model), TXD: library, Texture: name, Colour: uint32(colour)}
}

func TextMaterial(text string, size MaterialSize, font string, fontSize uint8, bold bool, colour, background ARGB, align uint8) protocol.Material {
	return protocol.Material{
		Type: protocol.MaterialText, Text: safetext.Plain(text, "\n\t"), Size: uint8(size), Font: font, FontSize: fontSize, Bold: bold,
		FontColour: uint32(colour), BackColour: uint32(background), Align: align,
	}
}

// SetObjectMaterial gives one of its surfaces a texture of the model `modelid`,
// tinted unless `materialColour` is 0. With a model of -1 it only tints. It
// returns `false` unless `materialIndex` is from 0 to 15.
//
//knight:func objects
//knight:default materialColour=0
func SetObjectMaterial(objectid *object.Object,
	materialIndex int, modelid MaterialModel, textureLibrary, textureName string, materialColour ARGB,
) bool {
	return objectid.SetMaterial(materialIndex, TextureMaterial(modelid, textureLibrary, textureName, materialColour))
}

// SetObjectMaterialText draws text on one of its surfaces, of which 2048 bytes
// are shown. `{RRGGBB}` in it changes the colour, and a newline starts a line.
// A size that does not exist becomes the nearest that does.
// It returns `false` unless `materialIndex` is from 0 to 15.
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
