-- What the tests share. They run from the folder above, and report on stderr.

local Game = require "standin.game"

local check = {}

function check.hex(bytes)
  return (bytes:gsub(".", function(c) return ("%02x"):format(c:byte()) end))
end

function check.unhex(text)
  return (text:gsub(" ", ""):gsub("..", function(pair) return string.char(tonumber(pair, 16)) end))
end

local function show(value)
  if type(value) ~= "table" then
    return type(value) == "string" and ("%q"):format(value) or tostring(value)
  end
  local parts = {}
  for key, inner in pairs(value) do parts[#parts + 1] = key .. "=" .. show(inner) end
  table.sort(parts)
  return "{" .. table.concat(parts, ", ") .. "}"
end

function check.same(got, want)
  if show(got) ~= show(want) then error(("got %s, want %s"):format(show(got), show(want)), 2) end
end

function check.raises(part, fn, ...)
  local ok, err = pcall(fn, ...)
  if ok or not err:find(part, 1, true) then error(("want an error with %q, got %s"):format(part, show(err)), 2) end
end

---Returns a list that gets the arguments of each such event.
function check.heard(mod, event)
  local list = {}
  mod:on(event, function(...) list[#list + 1] = { ... } end)
  return list
end

---Returns the first Lua sample below a heading of the manual, compiled.
function check.sample(heading)
  local file = assert(io.open("../../docs/mods/moonloader.md"))
  local source = file:read("*a"):match("\n## " .. heading .. "\n.-```lua\n(.-)```")
  file:close()
  return assert(loadstring(source, heading))
end

function check.test(name, fn)
  local ok, err = xpcall(fn, debug.traceback)
  if not ok or Game.leaked_streams() or Game.event_taken then
    err = err or "a bit stream was not deleted, or a script took an event from the others"
    io.stderr:write("FAIL ", name, "\n", err, "\n")
    os.exit(1)
  end
  io.stderr:write("ok ", name, "\n")
end

return check
