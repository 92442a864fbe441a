package safetext

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// accents are the font's letters beyond ASCII, as in the game's GXT files.
var accents = []rune("ÀÁÂÄÆÇÈÉÊËÌÍÎÏÒÓÔÖÙÚÛÜßàáâäæçèéêëìíîïòóôöùúûüÑñ¿")

const firstAccent = 0x80

// accentCodes has the position of each in the font.
var accentCodes = func() map[rune]byte {
	codes := map[rune]byte{}
	for i, r := range accents {
		codes[r] = byte(firstAccent + i)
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
