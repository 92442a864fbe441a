-- What the parts of one mod share: its slot, its code page and its listeners.

local game = require "knight.game"
local wire = require "knight.wire"

local MAX_FAILURE_TEXT, MAX_WARNINGS = 1024, 100

---@class knight.Link
---@field slot integer? nil until the server's welcome
---@field codepage string
---@field warnings integer
---@field listeners table<string, function[]>
local Link = {}
Link.__index = Link

---@param codepage string
---@param events string[]
---@return knight.Link
function Link.new(codepage, events)
  local listeners = {}
  for _, event in ipairs(events) do
    listeners[event] = {}
  end
  return setmetatable({ codepage = codepage, listeners = listeners, warnings = 0 }, Link)
end

---@param kind string
---@param fields table
---@param delivery knight.Delivery?
---@return boolean sent
function Link:send(kind, fields, delivery)
  if self.slot then
    game.send(wire.RPC, wire.encode(kind, self.slot, fields), delivery or game.ORDERED)
  end
  return self.slot ~= nil
end

---@param kind "failure"|"withdraw"|"decline"
---@param id integer
---@param code any
---@param text any
function Link:send_failure(kind, id, code, text)
  if not wire.is_name(code) then
    self:warn(("%q cannot be the code of a failure"):format(tostring(code)))
    code = "internal"
  end
  self:send(kind, { id = id, code = code, text = self:to_utf8(tostring(text or ""):sub(1, MAX_FAILURE_TEXT)) })
end

function Link:to_utf8(text)
  return game.to_utf8(text, self.codepage)
end

function Link:from_utf8(text)
  return game.from_utf8(text, self.codepage)
end

---Writes to MoonLoader's log, which a server must not be able to fill.
function Link:warn(text)
  self.warnings = self.warnings + 1
  if self.warnings <= MAX_WARNINGS then
    print("knight: " .. text:gsub("%c", "?"))
  end
end

function Link:emit(event, ...)
  for _, fn in ipairs(self.listeners[event]) do
    game.guard(fn, ...)
  end
end

return Link
