package world

import (
	"encoding/hex"
	"regexp"
	"slices"
	"strings"
)

// difference is one way in which Knight may depart from the recordings.
type difference struct {
	// where is part of a recording's name and a list of its transcript.
	where string
	why   string
	edit  transcriptEdit
}

type transcriptEdit func(theirs, ours []string) ([]string, []string)

// knownDifferences are all of them, applied in order. A message reads "id bits payload".
var knownDifferences = []difference{
	// What differs from run to run.
	{"rpc", "the server's clock",
		editBoth(`^(60 32) .{8}$`, "$1")},
	{"rpc", "pings",
		editBoth(`^(155 \d+ .{12}).{8}(?:(.{12}).{8})?$`, "$1 $2")},
	{"script", "a bot joins with a serial of its own",
		editBoth(`^(saw serial_given_to_gamemode) [0-9A-F]{40}$`, "$1")},
	{"d-features rpc 1", "a moving object's height and turn, by a few milliseconds' worth",
		editBoth(`^(44 802 .{28}).{4}(.{20}).{4}|^(99 336 .{20}).{4}`, "$1$2$3")},

	// Accidents of open.mp.
	{"rpc", "an angle of 1 comes out of its quaternion as 0.99999994",
		editTheirs(`^19 32 ffff7f3f$`, "19 32 0000803f")},
	{"d-features rpc 0", "and one of 45 as 45.000004",
		editTheirs(`^(164 504 .{36})01003442`, "${1}00003442")},
	{"d-features rpc 0", "stray memory in the unused argument of a paintjob or component",
		editTheirs(`^(96 144 ffff0[12].{22}).{8}$`, "${1}00000000")},
	{"d-features rpc 0", "stray memory after each text of a menu",
		cleanMenu},
	{"d-features rpc 0", "its scoreboard is in the order of a hash table",
		editTheirs(`^155 160 (0100.{8}) (0000.{8})$`, "155 160 $2 $1")},
	{"rpc", "its second player has the first one's default colour, not SA-MP's second",
		editTheirs(`^(137 128 0100|72 48 0100|32 400 0100.{42})ff138cff`, "${1}ffff15c7")},

	// Choices of Knight.
	{"rpc", "walls hide name tags by default, as in SA-MP; open.mp sends that bit inverted",
		editTheirs(`^(139 2299 .{16})10`, "${1}12")},
	{"rpc", "the clock is sent on joining and every 30 s, and not again at the first sync",
		onlyTheirs(`^60 32$`)},
	{"rpc", "the scoreboard is answered at once and then every 2.5 s; open.mp waits 3 s",
		onlyOurs(`^155 `)},
	{"sync", "a rotation is normalised before it is relayed, so RakSAMP's z of 0.99999994 becomes 1",
		editTheirs(`^(207 240 .{40}03)fb(f.)`, "${1}ff$2")},
	{"c-two-players sync 1", "all sync of a player 600 m away is relayed until they stream out; open.mp skips half",
		onlyOurs(`^207 240 .{10}3907d140|^203 264 .{30}00e41f45`)},
	{"c-shot-and-death script", "sync does not bring a dead player back to life",
		editTheirs(`^OnPlayerStateChange 1 1 7$`, "")},
	{"c-shot-and-death sync 0", "nor is a dead player's sync relayed",
		onlyTheirs(`^20[37] \d+ 0100`)},
	{"script", "a function that cannot fail returns nothing",
		editTheirs(`^(SetGameModeText|SendDeathMessage|CreateExplosion) = 1$`, "$1 = <nil>")},
	{"d-features script", "a list's inputtext is the row that the server sent, whatever the client claims",
		editTheirs(`^(OnDialogResponse 0 1234 1 3) row3$`, "$1 03. file bishop tempo rook rook\t$$416")},
	{"e-query-rcon script", "zeros after an RCON password are ignored, so RakSAMP can log in",
		editTheirs(`^(OnRconLoginAttempt .* rconpass1) 0$`, "$1 1")},
	{"e-query-rcon rpc 0", "so it is told that it has; and a wrong password threatens no ban",
		differingAnswers("SERVER: Bad admin password.", "SERVER: You are logged in as admin.")},
}

func rewrite(lines []string, pattern, with string) []string {
	re := regexp.MustCompile(pattern)
	for i, line := range lines {
		lines[i] = re.ReplaceAllString(line, with)
	}
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
}

// editTheirs turns open.mp's lines into what Knight must have. An empty one is dropped.
func editTheirs(pattern, with string) transcriptEdit {
	return func(theirs, ours []string) ([]string, []string) { return rewrite(theirs, pattern, with), ours }
}

// editBoth leaves part of a line out of the comparison.
func editBoth(pattern, with string) transcriptEdit {
	return func(theirs, ours []string) ([]string, []string) {
		return rewrite(theirs, pattern, with), rewrite(ours, pattern, with)
	}
}

// thinOut drops each matching line of many that few does not have at that place.
func thinOut(many, few []string, pattern string) (kept []string) {
	re := regexp.MustCompile(pattern)
	for _, line := range many {
		if at := len(kept); !re.MatchString(line) || (at < len(few) && few[at] == line) {
			kept = append(kept, line)
		}
	}
	return kept
}

// onlyOurs lets Knight have more lines of a kind.
func onlyOurs(pattern string) transcriptEdit {
	return func(theirs, ours []string) ([]string, []string) { return theirs, thinOut(ours, theirs, pattern) }
}

// onlyTheirs lets open.mp have more lines of a kind.
func onlyTheirs(pattern string) transcriptEdit {
	return func(theirs, ours []string) ([]string, []string) { return thinOut(theirs, ours, pattern), ours }
}

func cleanMenu(theirs, ours []string) ([]string, []string) {
	const head = "76 2392 "
	for i, line := range theirs {
		if digits, ok := strings.CutPrefix(line, head); ok {
			menu, _ := hex.DecodeString(digits)
			// The title, and then each column's header and two rows.
			for _, at := range []int{5, 105, 138, 170, 202, 235, 267} {
				text := menu[at : at+32]
				clear(text[slices.Index(text, 0):])
			}
			theirs[i] = head + hex.EncodeToString(menu)
		}
	}
	return theirs, ours
}

// differingAnswers gives the texts of Knight's white lines in the chat box.
func differingAnswers(texts ...string) transcriptEdit {
	return func(theirs, ours []string) ([]string, []string) {
		rest := texts
		for i, line := range theirs {
			if strings.HasPrefix(line, "93 ") && len(rest) > 0 {
				theirs[i], rest = layoutLine("93 u32:0 str32:1", []any{-1, rest[0]}), rest[1:]
			}
		}
		return theirs, ours
	}
}
