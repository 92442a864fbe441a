-- The module against knightd, which runs e2e/mods/testdata/moonloader. The second
-- argument is a copy of that folder, with the generated messages.

local check = require "test.check"
local online = require "test.online"
local test, same, heard, await, settle = check.test, check.same, check.heard, online.await, online.settle

local ORDERED = "1 9 0"

local function load(game, name, options)
  local script = game:load(nil, arg[2])
  options = options or {}
  options.name, options.version, options.codepage = name, options.version or "1", options.codepage or "CP1251"
  return script.require("knight").new(options), script
end

local function ready(mod, ...)
  await(function() return mod:ready() end)
  return mod, ...
end

local function messages()
  return dofile(arg[2] .. "/messages.lua")
end

local function noise(size)
  local bytes = {}
  for i = 1, size do bytes[i] = string.char(math.random(0, 255)) end
  return table.concat(bytes)
end

---Plays with a mod that has been loaded into a running game.
local function play(name, fn)
  test(name, function()
    local game, M = online.connect(online.game("Ann")), messages()
    local mod, script = ready(load(game, "a", { messages = M }))
    fn(mod, game, M, script)
    same(game.log, {})
    online.quit(game)
  end)
end

play("text is converted and bytes are not", function(mod, game, M)
  local got
  mod:handle(M.Note, function(note) got = note end)
  -- In CP1251, \228\224 is a word whose upper case is \196\192, and \185 is the numero sign.
  mod:send(M.Note, { lines = { { text = "\228\224", raw = "\228\0\224" }, { text = "b", raw = "\195\169" } } })
  same(await(function() return got end), {
    lines = { { text = "\196\192 \185", raw = "\228\0\224" }, { text = "B \185", raw = "\195\169" } },
  })
  same(select(2, settle(mod:call("refuse"))), { code = "no", text = "\205\229\242" })
  check.raises("Note.lines[1].text must be a string", mod.send, mod, M.Note, { lines = { { text = 1 } } })

  local command = await(function() return mod:commands()[1] end)
  command = command.name == "help" and mod:commands()[2] or command
  same({ command.name, command.aliases }, { "\239\240\232\226\229\242", { "hi" } })
  for _, kind in ipairs { "254 01", "254 10", "210 -" } do same(game.deliveries[kind], ORDERED) end
end)

test("a mismatch is reported by name", function()
  local game, M = online.connect(online.game("Old")), messages()
  M.Note.digest, M.Count.id = 1, 240
  local mod = load(game, "a", { messages = M })
  local welcomes = heard(mod, "ready")
  ready(mod)
  same(welcomes[1][1], {
    { id = 210, name = "Note", reason = "digest" },
    { id = 240, name = "Count", reason = "unknown" },
  })

  local got
  mod:handle(M.Count, function(msg) got = msg end)
  game:receive(240, "\1\0")
  same({ mod:send(M.Count, { n = 1 }), got }, { false })
  online.quit(game)
end)

play("a malformed message is dropped", function(mod, game, M)
  local got = 0
  mod:handle(M.Note, function() got = got + 1 end)
  for _, payload in ipairs { "", "\5", "\1\0\1\0\255", "\0\0", "\0" } do game:receive(210, payload) end
  same({ got, #game.log }, { 1, 4 })
  game.log = {}
end)

play("calls go both ways", function(mod, _, _, script)
  local large = noise(61440)
  assert(settle(mod:call("echo", large)) == large)
  same(select(2, settle(mod:call("nothing"))).code, "unhandled")

  local later
  mod:handle_call("now", function(payload) return payload:reverse() end)
  mod:handle_call("never", function() return nil, "no", "\205\229\242" end)
  mod:handle_call("later", function()
    later = script.require("knight").promise()
    return later
  end)
  same(settle(mod:call("call_me", "now")), "\255\0")
  same(mod:from_utf8(settle(mod:call("call_me", "never"))), "no: \205\229\242")
  same(settle(mod:call("call_me", "nothing")):match("%a+"), "unhandled")

  local result
  script.lua_thread.create(function() result = mod:call("call_me", "later"):wait() end)
  await(function() return later end):resolve("at last")
  same(await(function() return result end), "at last")
end)

play("blobs go both ways", function(mod, game)
  local incoming, progress
  local function note(done, size)
    assert(done > (progress[#progress] or 0) and done <= size)
    progress[#progress + 1] = done
  end
  mod:handle_blob("back", function(offer) incoming = offer.meta == "\7" and offer:accept { on_progress = note } end)
  for _, size in ipairs { 0, 100001 } do
    local blob = noise(size)
    for _, transfer in ipairs {
      function() same(settle(mod:send_blob("store", blob, { on_progress = note })), true) end,
      function()
        same(settle(mod:call("fetch", "back")), "sent")
        assert(settle(incoming) == blob)
      end,
    } do
      progress = {}
      transfer()
      assert(size == 0 or #progress > 1 and progress[#progress] == size)
    end
  end
  same({ game.deliveries["254 21"], game.deliveries["254 22"] }, { ORDERED, "3 9 4" })

  mod:handle_blob("back", function(offer)
    incoming = offer:accept { on_progress = function() incoming:cancel() end }
  end)
  same(settle(mod:call("fetch", "back")):match("%a+"), "cancelled")
  same(select(2, settle(mod:send_blob("cut_short", noise(100001)))).code, "cancelled")
  same(select(2, settle(mod:send_blob("nothing", "x"))).code, "unhandled")
  -- The server takes four at once, so each of these must have freed its place.
  for _ = 1, 5 do mod:send_blob("store", "x"):cancel() end
  same(settle(mod:send_blob("store", "x")), true)
end)

play("streams reach a late joiner, and change hands", function(mod, game)
  local car = settle(mod:start_stream(10, "car", "parked"))
  local log = settle(mod:start_stream(11, "log"))
  same(select(2, settle(mod:start_stream(12, "boat"))).code, "unknown_type")

  local other = online.game("Bob")
  local viewer = load(other, "a")
  local data, ends = heard(viewer, "stream_data"), heard(viewer, "stream_end")
  local refusals = heard(viewer, "stream_refused")
  viewer:watch { "car", "log" }
  online.connect(other)
  await(function() return #viewer:streams() == 2 end)
  local seen = viewer:streams()[1]
  same({ seen.name, seen.state, seen.owner, seen.mine }, { car.name, "parked", car.owner, false })

  log:send("line")
  same(await(function() return data[1] end)[2], "line")
  same(game.deliveries["254 32"], ORDERED)
  await(function() return car:send("moving") and seen.state == "moving" end)
  same(game.deliveries["254 32"], "1 6 0")

  seen:stop()
  same({ unpack(await(function() return refusals[1] end), 2) }, { "stop", "not_owner" })
  car:pause()
  await(function() return seen.paused end)
  car:resume()
  await(function() return not seen.paused end)

  local own = settle(viewer:start_stream(10, "log"))
  mod:watch { "car" }
  car:transfer(own.owner)
  await(function() return seen.mine and not car.mine end)
  await(function() return seen:send("stolen") and car.state == "stolen" end)
  log:stop()
  same(await(function() return ends[1] end)[2], "stopped")
  local mine = heard(mod, "stream_end")
  online.quit(other)
  await(function() return car.ended end)
  same(mine[#mine][2], "owner_left")
end)

play("two mods side by side", function(a, game, M)
  local N = messages()
  local b, script = ready(load(game, "b", { messages = N }))
  local counts = {}
  a:handle(M.Count, function(msg) counts.a = msg.n end)
  b:handle(N.Count, function(msg) counts.b = msg.n end)
  a:send(M.Count, { n = 7 })
  a:handle_call("who", function() return "a" end)
  b:handle_call("who", function() return "b" end)
  local first, second = a:call("call_me", "who"), b:call("call_me", "who")
  same({ settle(first), (settle(second)), counts }, { "a", "b", { a = 7, b = 7 } })

  settle(b:start_stream(10, "car"))
  same(a:streams(), {})
  game:unload(script)
  same(settle(a:call("mods")), "a 1")
end)

play("a script is reloaded, with or without a goodbye", function(mod, game, _, script)
  for version, crash in ipairs { false, true } do
    assert(settle(mod:start_stream(10, "car")))
    mod:call("echo", "old")
    game:unload(script, crash)
    mod, script = ready(load(game, "a", { version = version + 1 }))
    same(settle(mod:call("mods")), "a " .. version + 1)
  end
end)

play("the game reconnects", function(mod, game)
  local welcomes, lost = heard(mod, "ready"), heard(mod, "lost")
  online.quit(game)
  online.connect(game)
  same({ settle(ready(mod):call("mods")), #welcomes, #lost }, { "a 1", 1, 1 })
end)

play("the gamemode is reloaded", function(mod)
  local car = settle(mod:start_stream(10, "car"))
  local before = #mod:commands()
  local file = assert(io.open(arg[2] .. "/main.js", "a"))
  file:write('Command("new", {}, () => {});\n')
  file:close()
  await(function() return #mod:commands() == before + 1 end)
  same({ settle(mod:call("mods")), car.ended }, { "a 1", false })
end)
