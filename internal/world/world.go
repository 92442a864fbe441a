// Package world gathers the subjects of the game, which are all that a
// gamemode acts on. One goroutine owns it.
package world

import (
	"log/slog"
	"time"

	"knight/internal/config"
	"knight/internal/logging"
	"knight/internal/machine"
	"knight/internal/machine/event"
	"knight/internal/machine/meter"
	"knight/internal/machine/timer"
	"knight/internal/modchan"
	"knight/internal/modchan/blob"
	"knight/internal/modchan/call"
	"knight/internal/modchan/commands"
	"knight/internal/modchan/secure"
	"knight/internal/modchan/streams"
	"knight/internal/modchan/typed"
	"knight/internal/operator/ban"
	"knight/internal/operator/builtins"
	"knight/internal/operator/console"
	"knight/internal/operator/rcon"
	"knight/internal/service/cluster"
	"knight/internal/service/digest"
	"knight/internal/service/fetch"
	"knight/internal/service/files"
	"knight/internal/service/password"
	"knight/internal/service/storage"
	"knight/internal/world/actor"
	"knight/internal/world/animation"
	"knight/internal/world/avatar"
	"knight/internal/world/camera"
	"knight/internal/world/chat"
	"knight/internal/world/checkpoint"
	"knight/internal/world/class"
	"knight/internal/world/combat"
	"knight/internal/world/command"
	"knight/internal/world/customrpc"
	"knight/internal/world/dialog"
	"knight/internal/world/gangzone"
	"knight/internal/world/label"
	"knight/internal/world/mapicon"
	"knight/internal/world/marker"
	"knight/internal/world/menu"
	"knight/internal/world/movement"
	"knight/internal/world/netstats"
	"knight/internal/world/object"
	"knight/internal/world/pickup"
	"knight/internal/world/player"
	"knight/internal/world/relay"
	"knight/internal/world/scoreboard"
	"knight/internal/world/servervars"
	"knight/internal/world/sky"
	"knight/internal/world/status"
	"knight/internal/world/streamer"
	"knight/internal/world/takeover"
	"knight/internal/world/textdraw"
	"knight/internal/world/vehicle"
	"knight/internal/world/visibility"
	"knight/internal/world/weapon"
)

// World is one server's game.
type World struct {
	Env    machine.Env
	Config config.Config
	Log    *slog.Logger
	// Secrets are the passwords that Log hides.
	Secrets *logging.Secrets
	// Epoch is when the clocks that clients and scripts see stood at zero.
	Epoch  time.Time
	Meters meter.Meters
	bugLog *logging.Limiter

	// Paused is set while no gamemode is ready. Players' messages and Timers
	// then wait; the transport and Background go on.
	Paused             bool
	Timers, Background *timer.Queue
	// RestartAsked is for whoever runs the gamemode.
	RestartAsked event.List[func()]

	Storage *storage.Storage
	Cluster *cluster.Node
	Bans    *ban.Bans
	Rcon    *rcon.Rcon
	Network *netstats.Network

	Passwords *password.Hasher
	Files     *files.Folder
	Digests   *digest.Digests
	HTTP      *fetch.Client

	Mods        *modchan.Channel
	Secure      *secure.Channel
	ModCommands *commands.Lists
	ModStreams  *streams.Streams
	Calls       *call.Calls
	Blobs       *blob.Blobs
	Messages    *typed.Messages

	Console    *console.Console
	Players    *player.Roster
	RPC        *customrpc.RPCs
	Packets    *customrpc.RPCs
	Scoreboard *scoreboard.Scoreboard
	Settings   *servervars.Settings
	Load       *takeover.Tracker
	Streamer   *visibility.Streamer
	Avatars    *avatar.Avatars
	Relay      *relay.Relay
	Vehicles   *vehicle.Vehicles
	Movement   *movement.Movement
	Objects    *object.Objects
	Classes    *class.Classes
	Chat       *chat.Chat
	Commands   *command.Commands
	Dialogs    *dialog.Dialogs
	Menus      *menu.Menus
	TextDraws  *textdraw.TextDraws
	Preloader  *animation.Preloader
	Animations *animation.Animations
	Status     *status.Status
	Sky        *sky.Sky
	Combat     *combat.Combat
	Weapons    *weapon.Weapons
	Cameras    *camera.Cameras

	Pickups     *pickup.Pickups
	Labels      *label.Labels
	Actors      *actor.Actors
	Checkpoints *checkpoint.Checkpoints
	MapIcons    *mapicon.Icons
	Dynamic     *streamer.Streamer
	GangZones   *gangzone.Zones
}

// New returns an empty world, paused.
func New(env machine.Env, cfg config.Config, log *slog.Logger, epoch time.Time) *World {
	w := &World{
		Env: env, Config: cfg, Log: log, Epoch: epoch, Paused: true, bugLog: logging.NewLimiter(0.1, 3),
		Timers: timer.NewQueue(env.Now), Background: timer.NewQueue(env.Now),
	}
	w.guardLog()
	log = w.Log
	w.Console = console.New(log, w.Secrets)
	// Subjects hear of a join in this order, which is that of its messages.
	w.Players = player.NewRoster(cfg.Server.MaxPlayers, w.Timers, log)
	w.Players.LimitKinds(cfg.Limits.MessagesPerSecond)
	w.RPC = customrpc.New(w.Players, w.Timers, log)
	w.Packets = customrpc.NewPackets(w.Players, w.Timers, log)
	w.Scoreboard = scoreboard.New(w.Players, w.Timers)
	w.Settings = servervars.New(w.Players, w.Timers, cfg, epoch)
	w.Players.Entered.Listen(w.Scoreboard.TellOwnColour)
	w.Load = takeover.NewTracker(w.Players)
	w.Streamer = visibility.New(w.Players, w.Timers, float32(cfg.Game.StreamDistance), cfg.Game.StreamInterval)
	w.Avatars = avatar.New(w.Players, w.Streamer, w.Scoreboard)
	// A bubble comes before all else that a player carries into sight.
	w.Chat = chat.New(w.Players, w.Avatars, w.Settings, w.Timers)
	w.Objects = object.New(w.Players, w.Avatars, w.Timers, log)
	w.Relay = relay.New(w.Players, w.Avatars, w.Timers, float32(cfg.Game.ThinSyncBeyond))
	w.Vehicles = vehicle.New(w.Players, w.Streamer, w.Avatars, w.Relay, w.Settings, w.Timers, env.Rand())
	w.Preloader = animation.NewPreloader(w.Players, w.Timers)
	w.Pickups = pickup.New(w.Players, w.Streamer, w.Avatars)
	w.Labels = label.New(w.Players, w.Streamer, float32(cfg.Game.StreamDistance), w.Avatars, w.Vehicles)
	w.Actors = actor.New(w.Players, w.Streamer, w.Preloader)
	w.Checkpoints = checkpoint.New(w.Players, w.Avatars)
	w.MapIcons = mapicon.New(w.Players)
	w.Vehicles.Destroyed.Listen(func(v *vehicle.Vehicle) { w.Objects.VehicleDestroyed(v.ID) })
	w.Dynamic = streamer.New(streamer.Subjects{
		Players: w.Players, Avatars: w.Avatars, Objects: w.Objects,
		Pickups: w.Pickups, Labels: w.Labels, Icons: w.MapIcons, Checkpoints: w.Checkpoints,
	}, w.Timers)
	w.GangZones = gangzone.New(w.Players)
	w.Movement = movement.New(w.Players, w.Avatars, w.Vehicles, w.Objects, w.Relay, func(p *player.Player) bool {
		return w.Settings.AdminTeleport && w.Rcon.IsAdmin(p)
	})
	w.Classes = class.New(w.Players, w.Settings, w.Avatars)
	w.Classes.Spawned.Listen(w.Objects.Respawned)
	w.Animations = animation.New(w.Players, w.Avatars, w.Preloader)
	w.Status = status.New(w.Players, w.Avatars, w.Classes)
	w.Sky = sky.New(w.Players, w.Settings)
	w.Combat = combat.New(w.Players, w.Avatars, w.Classes, w.Vehicles, w.Objects, w.Settings, w.Relay)
	w.Weapons = weapon.New(w.Players, w.Avatars, w.Vehicles, w.Combat, w.Settings, w.Timers)
	w.Cameras = camera.New(w.Players, w.Avatars, w.Classes, w.Vehicles, w.Relay)
	marker.Start(w.Players, w.Avatars, w.Scoreboard, w.Settings, w.Relay, w.Timers)

	w.Storage = storage.New(env, w.Background, cfg.Storage, cfg.Server.DataDir, log)
	w.Console.Register(w.Storage.BackupCommand())
	w.Cluster = cluster.New(cluster.Options{Host: clusterHost{w}, ID: cfg.Cluster.ID, Game: w.Timers, Background: w.Background, Log: log})
	w.Bans = ban.New(env, w.Background, w.Players, cfg.Server.DataDir, log)
	w.Bans.ShareThrough(w.Storage)
	w.Rcon = rcon.New(w.Players, w.Settings, w.Console, w.Chat, w.Timers, cfg.Rcon.TriesPerMinute, log)
	w.Network = netstats.New(w.Players, epoch)
	builtins.Moderate(w.Console, w.Players, w.Bans, w.Chat)
	builtins.Configure(w.Console, w.Settings)
	builtins.Inspect(w.Console, w.RPC.Router, w.Packets.Router)
	w.Commands = command.New(w.Players, w.Chat, w.Timers)
	w.Dialogs = dialog.New(w.Players)
	w.noteTypedPasswords()
	w.Menus = menu.New(w.Players)
	w.TextDraws = textdraw.New(w.Players, log)

	w.Passwords = password.New(env, w.Background, cfg.Passwords, cfg.Server.Codepage)
	w.Files = files.New(env, cfg.Server.DataDir, cfg.Files)
	w.Digests = digest.New(env)
	w.HTTP = fetch.New(env, w.Background, cfg.HTTP)

	w.Mods = modchan.New(w.Players, w.Timers, cfg.Mods, log)
	w.Secure = secure.New(env, w.Players, w.Mods, w.RPC, w.Timers, w.Background, cfg.Mods, log)
	w.Messages = typed.New(w.Mods, w.Players, w.Timers, log)
	w.ModCommands = commands.New(w.Mods, w.Players, w.Commands, w.Timers)
	// A reloaded mod could not open the list that followed its welcome.
	w.Secure.Secured.Listen(func(p *player.Player, _ secure.Identity) { w.ModCommands.Resend(p) })
	w.ModStreams = streams.New(w.Mods, w.Players, w.Avatars, w.Timers, cfg.Mods, cfg.Game.StreamInterval)
	w.Secure.Expired.Listen(func(p *player.Player, _ string) {
		w.ModStreams.CloseSecure(p)
		w.ModCommands.Resend(p)
	})
	w.Calls = call.New(w.Mods, w.Players, w.Timers, cfg.Mods)
	w.Blobs = blob.New(w.Mods, w.Players, cfg.Mods, cfg.Limits)
	return w
}

// Clear empties the world for a restart, once the players are away.
func (w *World) Clear() {
	w.Load.Clear()
	w.ModStreams.Clear()
	w.Settings.Restart()
}

// BeginLoad takes back what the last version of the gamemode declared as it
// loaded, for the next to declare anew.
func (w *World) BeginLoad() {
	w.Players.AskAgain()
	w.Cluster.Abandon()
	w.Calls.Abandon()
	w.Blobs.Abandon()
	w.Settings.Begin()
	w.Classes.Reset()
	w.Messages.Reset()
	w.Objects.NoCameraCollision = false
	w.Load.Begin()
	w.ModStreams.BeginLoad()
}

// CommitLoad follows a load that worked, once the gamemode has met the players.
func (w *World) CommitLoad() {
	w.Settings.Commit()
	w.ModStreams.CommitLoad()
	w.Load.Commit()
	w.Vehicles.Commit()
}
