package command

import (
	"fmt"
	"strconv"
	"strings"

	"knight/internal/world/player"
)

// A chat box shows ten lines, and the heading takes one.
const helpPageSize = 9

// help explains one command, or lists a page of them.
func (all *Commands) help(p *player.Player, topic string) {
	if c := all.byName[key(topic)]; c != nil && c.allows(p) {
		all.tell(p, c.summary())
		if len(c.Aliases) > 0 {
			all.tell(p, "Also: /"+strings.Join(c.Aliases, ", /"))
		}
		return
	}
	page, err := strconv.Atoi(topic)
	if topic != "" && err != nil {
		all.tell(p, "There is no such command. /help lists them.")
		return
	}
	list := all.List(p)
	pages := (len(list) + helpPageSize - 1) / helpPageSize
	page = max(1, min(page, pages))
	switch pages {
	case 0:
		all.tell(p, "There are no commands for you.")
	case 1:
		all.tell(p, "Commands:")
	default:
		all.tell(p, fmt.Sprintf("Commands, page %d of %d (/help <page>):", page, pages))
	}
	for _, c := range list[(page-1)*helpPageSize : min(page*helpPageSize, len(list))] {
		all.tell(p, c.summary())
	}
}

func (c *Command) summary() string {
	if c.Description == "" {
		return c.Usage()
	}
	return c.Usage() + " - " + c.Description
}
