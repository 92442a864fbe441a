package builtins

import (
	"fmt"
	"strconv"
	"strings"

	"knight/internal/logging"
	"knight/internal/operator/console"
	"knight/internal/world/servervars"
)

// Configure registers the commands that show and change settings.
func Configure(c *console.Console, s *servervars.Vars) {
	show := func(caller console.Caller, name string) {
		value, _ := s.Variable(s.InForce(), name)
		caller.Printf("%s = %v", name, value)
	}
	register := func(name, args, help string, set func(servervars.Editor, string) error) {
		c.Register(console.Command{Name: name, Args: "[" + args + "]", Help: "Shows or sets " + help, Run: func(caller console.Caller, text string) error {
			if text == "" {
				show(caller, name)
				return nil
			}
			return set(s.Edit(caller.Loading), text)
		}})
	}
	text := func(name, help string, field func(*servervars.Values) *string) {
		register(name, "TEXT", help, func(e servervars.Editor, text string) error {
			if err := s.Codepage().CheckShown(text); err != nil {
				return err
			}
			*field(e.Values) = text
			return nil
		})
	}
	text("hostname", "the server's name.", func(v *servervars.Values) *string { return &v.Hostname })
	text("gamemodetext", "the gamemode's name.", func(v *servervars.Values) *string { return &v.ModeText })
	text("mapname", "the map's name in server browsers.", func(v *servervars.Values) *string { return &v.MapName })
	text("language", "the language in server browsers.", func(v *servervars.Values) *string { return &v.Language })
	text("weburl", "the website in server browsers.", func(v *servervars.Values) *string { return &v.WebURL })
	register("weather", "ID", "everyone's weather.", setWeather)
	register("gravity", "NUMBER", "everyone's gravity; 0.008 is normal.", setGravity)
	register("worldtime", "HOUR", "everyone's time of day.", setHour)

	c.Register(password(s, c.Secrets, "password", "Sets the password for joining; 0 removes it.", func(v *servervars.Values) *string { return &v.Password }))
	c.Register(password(s, c.Secrets, "rcon_password", "Sets the RCON password and logs admins out; 0 turns RCON off.", func(v *servervars.Values) *string { return &v.RconPassword }))
	c.Register(console.Command{Name: "varlist", Help: "Lists the server's variables, without passwords.", Run: func(caller console.Caller, _ string) error {
		for _, name := range s.VariableNames() {
			if name != "password" {
				show(caller, name)
			}
		}
		return nil
	}})
	explainOldCommands(c, show)
}

// password returns a command that sets a password. It never shows it, because answers may be
// logged.
func password(s *servervars.Vars, secrets *logging.Secrets, name, help string, field func(*servervars.Values) *string) console.Command {
	return console.Command{Name: name, Args: "[TEXT]", Help: help, Secret: true, Run: func(caller console.Caller, text string) error {
		if err := s.Codepage().CheckPassword(text); err != nil {
			return fmt.Errorf("it stays as it was: %w", err)
		}
		kept := field(s.Edit(caller.Loading).Values)
		if text == "0" {
			*kept = ""
		} else if text != "" {
			*kept = text
			secrets.Keep(text)
		}
		if *kept == "" {
			caller.Printf("%s is not set.", name)
		} else {
			caller.Printf("%s is set.", name)
		}
		return nil
	}}
}

func setWeather(e servervars.Editor, text string) error {
	weather, err := strconv.ParseUint(text, 10, 8)
	if err != nil {
		return fmt.Errorf("%q is not a whole number from 0 to 255", text)
	}
	e.SetWeather(uint8(weather))
	return nil
}

func setGravity(e servervars.Editor, text string) error {
	gravity, err := strconv.ParseFloat(text, 32)
	if inRange := gravity >= -servervars.MaxGravity && gravity <= servervars.MaxGravity; err != nil || !inRange {
		return fmt.Errorf("%q is not a number from -%d to %[2]d", text, servervars.MaxGravity)
	}
	e.SetGravity(float32(gravity))
	return nil
}

// setHour also takes the form that it shows, such as 12:00.
func setHour(e servervars.Editor, text string) error {
	hours, minutes, hasMinutes := strings.Cut(text, ":")
	if minute, err := strconv.ParseUint(minutes, 10, 8); hasMinutes && (err != nil || minute > 59) {
		return fmt.Errorf("%q is not a time from 0:00 to 23:59", text)
	}
	hour, err := strconv.ParseUint(hours, 10, 8)
	if err != nil || hour > 23 {
		return fmt.Errorf("%q is not an hour from 0 to 23", text)
	}
	e.SetHour(uint8(hour))
	return nil
}
