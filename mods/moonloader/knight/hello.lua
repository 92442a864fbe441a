-- Getting and losing a slot, and the list of commands that comes with it.

local game = require "knight.game"
local wire = require "knight.wire"

-- A server that is not Knight never answers, so the hello is not repeated for ever.
local HELLO_EVERY, HELLO_TRIES = 5, 6
local MAX_COMMAND_BYTES = 1024 * 1024

---@class knight.Command
---@field name string without the slash
---@field aliases string[]
---@field usage string
---@field description string

---@param link knight.Link
---@param greeting table the fields of the hello
---@param parts table[] each may have a `welcomed`, a `reset` for the slot's end, and a `judged` for mismatches
return function(link, greeting, parts)
  local hello = { frames = {}, commands = {} }
  local bytes = wire.encode("hello", wire.NO_SLOT, greeting)
  local tries, due, pages, page_bytes = 0, 0, {}, 0

  local function tell_parts(method, ...)
    for _, part in ipairs(parts) do
      if part[method] then
        part[method](...)
      end
    end
  end

  local function lose_slot()
    if link.slot then
      link.slot, hello.commands, pages, page_bytes = nil, {}, {}, 0
      tell_parts("reset")
      link:emit("lost")
    end
  end

  function hello.entered()
    tries, due = 0, 0
  end

  function hello.disconnected()
    hello.entered()
    lose_slot()
  end

  function hello.unloading()
    link:send("goodbye", {})
  end

  function hello.tick()
    if not link.slot and tries < HELLO_TRIES and game.now() >= due and game.playing() then
      tries, due = tries + 1, game.now() + HELLO_EVERY
      game.send(wire.RPC, bytes, game.ORDERED)
    end
  end

  -- A second welcome answers a repeated hello, at which the server forgot what was under way.
  function hello.frames.welcome(frame, slot)
    if frame.name == greeting.name and slot ~= wire.NO_SLOT then
      lose_slot()
      link.slot = slot
      tell_parts("judged", frame.mismatches)
      tell_parts("welcomed")
      link:emit("ready", frame.mismatches)
    end
  end

  function hello.frames.mismatches(frame)
    tell_parts("judged", frame.list)
    link:emit("mismatches", frame.list)
  end

  function hello.frames.refusal(frame)
    if frame.name == greeting.name and not link.slot and frame.reason ~= "rate_limit" then
      tries = HELLO_TRIES
      link:warn("the server refused the mod: " .. frame.reason)
      link:emit("refused", frame.reason)
    end
  end

  local function convert(command)
    for _, field in ipairs { "name", "usage", "description" } do
      command[field] = link:from_utf8(command[field])
    end
    for i, alias in ipairs(command.aliases) do
      command.aliases[i] = link:from_utf8(alias)
    end
    return command
  end

  function hello.frames.commands(frame, _, size)
    page_bytes = page_bytes + size
    if page_bytes <= MAX_COMMAND_BYTES then
      for _, command in ipairs(frame.commands) do
        pages[#pages + 1] = convert(command)
      end
    end
    if frame.more == 0 then
      hello.commands, pages, page_bytes = pages, {}, 0
      link:emit("commands", hello.commands)
    end
  end

  return hello
end
