-- A mod whose server is the test.

local check = require "test.check"
local Game = require "standin.game"

local Rig = {}
Rig.__index = Rig

---@param options table? for knight.new; the name is "inv"
function Rig.new(options)
  Game.clock = 0
  local rig = setmetatable({ sent = {} }, Rig)
  rig.game = Game.new(function(id, payload, ...)
    table.insert(rig.sent, { id = id, hex = check.hex(payload), delivery = table.concat({ ... }, " ") })
  end)
  options = options or {}
  options.name = "inv"
  rig.script = rig.game:load()
  rig.knight = rig.script.require("knight")
  rig.mod = rig.knight.new(options)
  rig.game:receive(139, "")
  rig:pass(0)
  return rig
end

---A mod that has slot 0.
function Rig.welcomed(options)
  local rig = Rig.new(options)
  rig:hear("02 00 03696e76 00")
  rig.sent = {}
  return rig
end

function Rig:hear(hex, id)
  self.game:receive(id or 254, check.unhex(hex))
end

function Rig:pass(seconds)
  Game.clock = Game.clock + seconds
  self.game:frame()
end

---Takes the oldest frame that the mod has sent.
---@param delivery string? priority, reliability and channel; by default high, ordered and 0
function Rig:expect(hex, delivery, id)
  check.same(table.remove(self.sent, 1), { id = id or 254, hex = hex:gsub(" ", ""), delivery = delivery or "1 9 0" })
end

---Takes the oldest frame, which must end something for this code.
function Rig:expect_code(op, id, code)
  self:expect(("%s 00 %02x000000 %02x %s 0000"):format(op, id, #code, check.hex(code)))
end

---Returns the hex of a page's test vectors by name.
function Rig.vectors(page)
  local vectors = {}
  for line in io.lines("../../docs/reference/details/" .. page) do
    local name, hex = line:match("^| `([%w-]+)` |.*| `(%x%x %x%x[%x ]*)` |$")
    if name then vectors[name] = hex end
  end
  return vectors
end

return Rig
