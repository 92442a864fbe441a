-- Knight's mod channel for MoonLoader. docs/mods/moonloader.md is the manual.

local game = require "knight.game"
local Link = require "knight.link"
local Promise = require "knight.promise"
local wire = require "knight.wire"
local new_blobs = require "knight.blobs"
local new_calls = require "knight.calls"
local new_hello = require "knight.hello"
local new_messages = require "knight.messages"
local new_streams = require "knight.streams"

local knight = {}

---@class knight.Options
---@field name string
---@field version string?
---@field capabilities string[]?
---@field messages { definitions: knight.Message[] }? what `knightd gen -lang lua` wrote
---@field codepage string? of the mod's text, such as "CP1251" or "UTF-8"; by default that of Windows

---@class knight.Mod
---@field private link knight.Link
---@field private hello table
---@field private messages table
---@field private calls table
---@field private blobs table
---@field private stream_table table
local Mod = {}
Mod.__index = Mod

local EVENTS = {
  "ready", "refused", "lost", "commands", "mismatches",
  "stream_begin", "stream_data", "stream_change", "stream_end", "stream_refused",
}

local function greeting(options, link)
  for _, capability in ipairs(options.capabilities or {}) do
    wire.check_name("a capability", capability)
  end
  return {
    name = wire.check_name("a mod's name", options.name),
    version = wire.check_bytes("a mod's version", link:to_utf8(tostring(options.version or "")), 64),
    capabilities = options.capabilities or {},
    definitions = options.messages and options.messages.definitions or {},
  }
end

local function frame_reader(link, parts)
  local takers = {}
  for _, part in ipairs(parts) do
    for kind, taker in pairs(part.frames) do
      takers[kind] = taker
    end
  end
  return function(bytes)
    local kind, slot = wire.peek(bytes)
    if takers[kind] and (slot == link.slot or kind == "welcome" or kind == "refusal") then
      local frame = wire.decode(kind, bytes)
      if frame then
        takers[kind](frame, slot, #bytes)
      end
    end
  end
end

---Makes a mod, which says hello whenever the player is on a server.
---@param options knight.Options
---@return knight.Mod
function knight.new(options)
  local link = Link.new(options.codepage or game.codepage(), EVENTS)
  if not pcall(link.from_utf8, link, "\195\169") then
    error(("knight: %q is not a code page"):format(tostring(link.codepage)), 0)
  end
  local fields = greeting(options, link)
  local messages = new_messages(link, fields.definitions)
  local calls, blobs, streams = new_calls(link), new_blobs(link), new_streams(link)
  local hello = new_hello(link, fields, { messages, calls, blobs, streams })
  local parts = { hello, calls, blobs, streams }

  game.attach {
    readers = setmetatable({ [wire.RPC] = frame_reader(link, parts) }, { __index = messages.readers }),
    entered = hello.entered,
    disconnected = hello.disconnected,
    unloading = hello.unloading,
    frame = function()
      for _, part in ipairs(parts) do
        part.tick()
      end
    end,
  }
  local mod = { link = link, hello = hello, messages = messages, calls = calls, blobs = blobs, stream_table = streams }
  return setmetatable(mod, Mod)
end

---Makes a promise, for a call's handler to return and settle later.
knight.promise = Promise.new

---@param event string
---@param fn function
---@overload fun(self, event: "ready"|"mismatches", fn: fun(list: { id: integer, name: string, reason: string }[]))
---@overload fun(self, event: "refused", fn: fun(reason: string))
---@overload fun(self, event: "lost", fn: fun())
---@overload fun(self, event: "commands", fn: fun(commands: knight.Command[]))
---@overload fun(self, event: "stream_begin"|"stream_change", fn: fun(stream: knight.Stream))
---@overload fun(self, event: "stream_data", fn: fun(stream: knight.Stream, state: string))
---@overload fun(self, event: "stream_end", fn: fun(stream: knight.Stream, reason: string))
---@overload fun(self, event: "stream_refused", fn: fun(stream: knight.Stream, action: string, reason: string))
function Mod:on(event, fn)
  local listeners = self.link.listeners[event]
  if not listeners then
    error(("knight: there is no event %q; there are %s"):format(tostring(event), table.concat(EVENTS, ", ")), 0)
  end
  table.insert(listeners, fn)
end

---@return boolean ready whether the server has welcomed the mod
function Mod:ready()
  return self.link.slot ~= nil
end

---@return knight.Command[] commands those that the player may use
function Mod:commands()
  return self.hello.commands
end

---@param message knight.Message
---@param handler fun(values: table)
function Mod:handle(message, handler)
  self.messages.handle(message, handler)
end

---Raises an error that names the field, if the values do not fit.
---@param message knight.Message
---@param values table?
---@return boolean sent
function Mod:send(message, values)
  return self.messages.send(message, values or {})
end

---@param name string
---@param payload string?
---@param options { timeout: number? }? in seconds
---@return knight.Promise result its bytes
function Mod:call(name, payload, options)
  return self.calls.call(name, payload, options or {})
end

---@param name string
---@param handler knight.CallHandler? returns bytes, a promise, or nil, a code and a text
function Mod:handle_call(name, handler)
  self.calls.handle(name, handler)
end

---@param name string
---@param bytes string
---@param options { meta: string?, on_progress: knight.Progress? }?
---@return knight.Transfer
function Mod:send_blob(name, bytes, options)
  return self.blobs.send(name, bytes, options or {})
end

---@param name string
---@param handler fun(offer: knight.Offer) refuses unless it accepts
---@param options { max_size: integer? }?
function Mod:handle_blob(name, handler, options)
  self.blobs.handle(name, handler, options or {})
end

---Replaces the list of watched types, which lasts through reconnects.
---@param types string[]
function Mod:watch(types)
  self.stream_table.watch(types)
end

---@param id integer from 10 to 65535
---@param type string
---@param state string?
---@return knight.Promise stream a knight.Stream
function Mod:start_stream(id, type, state)
  return self.stream_table.start(id, type, state)
end

---@return knight.Stream[] streams those that the mod owns or sees, oldest first
function Mod:streams()
  return self.stream_table.list()
end

---For text inside the bytes of a call, a blob or a stream.
---@param text string in the mod's code page
---@return string
function Mod:to_utf8(text)
  return self.link:to_utf8(text)
end

---@param text string
---@return string text in the mod's code page
function Mod:from_utf8(text)
  return self.link:from_utf8(text)
end

return knight
