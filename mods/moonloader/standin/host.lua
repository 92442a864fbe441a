-- Runs one script in the stand-in for knightd, which is at the other end of stdin and stdout.
-- A line is a word and its arguments, each an x and then hex. Each request is answered
-- with any number of reports, and then "done".

local library, codepage = ...
package.path = library .. "/?.lua;" .. package.path

local Game = require "standin.game"

-- What the script writes must not be taken for a report.
local input, output = io.stdin, io.stdout
io.output(io.stderr)
io.stdout = io.stderr -- luacheck: ignore

local to_hex, from_hex = {}, {}
for byte = 0, 255 do
  local char, digits = string.char(byte), ("%02x"):format(byte)
  to_hex[char], from_hex[digits] = digits, char
end

---@param word string
local function report(word, ...)
  local fields = { word, ... }
  for i = 2, #fields do fields[i] = "x" .. tostring(fields[i]):gsub(".", to_hex) end
  output:write(table.concat(fields, " "), "\n")
end

---@return string[] fields the word, and then its arguments
local function read_line()
  output:flush()
  local line = input:read() or os.exit(0)
  local fields = { line:match("^%S+") }
  for digits in line:gmatch(" x(%x*)") do fields[#fields + 1] = digits:gsub("..", from_hex) end
  return fields
end

---@param value any
---@param depth integer
---@return string
local function json(value, depth)
  assert(depth < 32, "the result is nested too deeply, or holds itself")
  local kind, parts = type(value), {}
  if kind == "boolean" then
    return tostring(value)
  elseif kind == "number" and value - value == 0 then
    return ("%.17g"):format(value)
  elseif kind == "string" then
    return '"' .. value:gsub('[%c"\\]', function(char) return ("\\u%04x"):format(char:byte()) end) .. '"'
  elseif kind ~= "table" then
    return "null"
  elseif #value > 0 or next(value) == nil then
    for i = 1, #value do parts[i] = json(value[i], depth + 1) end
    return "[" .. table.concat(parts, ",") .. "]"
  end
  for key, inner in pairs(value) do parts[#parts + 1] = json(tostring(key), 0) .. ":" .. json(inner, depth + 1) end
  return "{" .. table.concat(parts, ",") .. "}"
end

local game = Game.new(function(...) report("rpc", ...) end)
game.codepage, Game.library = tonumber(codepage), library

function game.transmit_packet(...) report("packet", ...) end

function Game.convert(...)
  report("convert", ...)
  local answer = read_line()
  assert(answer[1] == "converted", answer[2])
  return answer[2]
end

function Game.loadfile(path)
  report("file", path)
  return loadfile(path)
end

local requests = {}

local function stop_script()
  game.scripts, game.typed = {}, {}
end

function requests.load(path, folder, setup)
  if game.scripts[1] then game:unload(game.scripts[1].env) end
  stop_script()
  local prepare = setup ~= "" and assert(Game.loadfile(setup))
  local script = assert(Game.loadfile(path))
  -- The stand-in gives the script's globals to this function, which passes them on.
  game:load(function()
    if prepare then setfenv(prepare, getfenv(1))() end
    setfenv(script, getfenv(1))()
  end, folder)
end

function requests.join(payload) report("value", game:join(payload)) end
function requests.rpc(id, payload) game:receive(tonumber(id), payload) end
function requests.packet(bytes) game:receive_packet(bytes) end
function requests.lost() game:lose_connection() end

function requests.frame(seconds)
  Game.clock = tonumber(seconds)
  game:frame()
end

function requests.type(line)
  local name, rest = line:match("^/(%S+) ?(.*)")
  if name and game.typed[name] then game.typed[name](rest) else table.insert(game.said, line) end
end

-- An error here is the caller's, so the script goes on.
function requests.eval(code)
  local ok, result = pcall(function()
    local chunk = loadstring("return " .. code, "=eval") or assert(loadstring(code, "=eval"))
    return json(setfenv(chunk, assert(game.scripts[1], "the script has stopped").env)(), 0)
  end)
  report(ok and "value" or "refused", result)
end

while true do
  local request = read_line()
  local ok, err = xpcall(requests[request[1]], debug.traceback, unpack(request, 2))
  for _, word in ipairs { "log", "chat", "said" } do
    for _, text in ipairs(game[word]) do report(word, text) end
    game[word] = {}
  end
  if not ok then -- MoonLoader ends a script at its first error
    stop_script()
    report("error", tostring(err))
  end
  report("done")
end
