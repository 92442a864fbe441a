-- Games that are on a real server. The Go test carries their RPCs over UDP:
-- requests go to it on stdout, and it answers each "frame" on stdin.

local check = require "test.check"
local Game = require "standin.game"

-- Time goes by frames, and slower than the real one, so a busy machine causes no timeouts.
local FRAME, PATIENCE = 0.001, 20000

local online = {}
local games, connections = {}, {}

local function request(...)
  io.write(table.concat({ ... }, " "), "\n")
end

local function frame()
  request("frame")
  io.flush()
  local news = {}
  for line in function() return assert(io.read(), "the Go test has ended") end do
    if line == "" then break end
    news[#news + 1] = line
  end
  for _, line in ipairs(news) do
    local event, connection, id, hex = line:match("(%a+) (%d+) (%d+) (%x*)")
    local game = connections[tonumber(connection)]
    if game and event == "join" then
      game.transmit(25, game:join(check.unhex(hex)), 1, 9, 0)
    elseif game then
      game:receive(tonumber(id), check.unhex(hex))
    end
  end
  Game.clock = Game.clock + FRAME
  for _, game in ipairs(games) do game:frame() end
end

---Runs all games until fn gives something, and returns that.
function online.await(fn)
  for _ = 1, PATIENCE do
    local value = fn()
    if value then return value end
    frame()
  end
  error("waited in vain", 2)
end

function online.settle(promise)
  online.await(function() return promise.settled end)
  return promise:wait()
end

---Makes a game that is not connected yet. Its `deliveries` are those asked for, by RPC id and op.
function online.game(name)
  local game
  game = Game.new(function(id, payload, priority, reliability, channel)
    game.deliveries[("%d %s"):format(id, id == 254 and check.hex(payload:sub(1, 1)) or "-")] =
      ("%d %d %d"):format(priority, reliability, channel)
    request("send", game.connection, id, reliability, channel, "x" .. check.hex(payload))
  end)
  game.name, game.deliveries = name, {}
  table.insert(games, game)
  return game
end

---Joins the server whose port is the first argument of the test.
function online.connect(game)
  table.insert(connections, game)
  game.connection = #connections
  request("connect", arg[1], game.name .. game.connection)
  online.await(function() return game.state == 3 end)
  return game
end

function online.quit(game)
  request("quit", game.connection)
  connections[game.connection] = false
  game:lose_connection()
end

---Types a command of a script into the chat box.
function online.type(game, line)
  local name, rest = line:match("^/(%S+) ?(.*)")
  game.typed[name](rest)
end

return online
