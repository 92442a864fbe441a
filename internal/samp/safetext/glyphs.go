package safetext

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// accentCodes are the font's positions beyond ASCII, as in the game's GXT files.
var accentCodes = func() map[rune]byte {
	codes := map[rune]byte{}
	for i, r := range []rune("ÀÁÂÄÆÇÈÉÊËÌÍÎÏÒÓÔÖÙÚÛÜßàáâäæçèéêëìíîïòóôöùúûüÑñ¿") {
		codes[r] = byte(0x80 + i)
	}
	return codes
}()

// substitutes are for characters that Unicode does not decompose.
var substitutes = map[rune]string{
	'Ł': "L", 'ł': "l", 'Đ': "D", 'đ': "d", 'Ð': "D", 'ð': "d", 'Ø': "O", 'ø': "o", 'ı': "i",
	'Œ': "OE", 'œ': "oe", 'Þ': "Th", 'þ': "th", '¡': "!",
	'‘': "'", '’': "'", '“': `"`, '”': `"`, '„': `"`, '«': `"`, '»': `"`, '–': "-", '—': "-",
}

// glyphs returns the nearest that the font has to r. Letters of other
// alphabets stay, for [Game.In] to decide.
func glyphs(r rune) string {
	if r < utf8.RuneSelf || accentCodes[r] != 0 || (unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r)) {
		return string(r)
	}
	if substitute, ok := substitutes[r]; ok {
		return substitute
	}
	return strings.Map(func(part rune) rune {
		switch {
		case unicode.Is(unicode.Mn, part):
			return -1
		case part >= utf8.RuneSelf:
			return '?'
		}
		return part
	}, norm.NFKD.String(string(r)))
}
