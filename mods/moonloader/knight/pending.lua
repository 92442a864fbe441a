-- A bounded table of promises that await the server, each with a deadline.

local game = require "knight.game"

---@class knight.Pending
---@field private most integer
---@field private count integer
---@field private entries table<integer, { promise: knight.Promise, deadline: number }>
local Pending = {}
Pending.__index = Pending

---@param most integer
---@return knight.Pending
function Pending.new(most)
  return setmetatable({ most = most, count = 0, entries = {} }, Pending)
end

---@return boolean
function Pending:full()
  return self.count >= self.most
end

---The promise leaves the table as it settles. The id must be free.
---@generic P: knight.Promise
---@param id integer
---@param promise P
---@param seconds number
---@return P
function Pending:add(id, promise, seconds)
  self.entries[id], self.count = { promise = promise, deadline = game.now() + seconds }, self.count + 1
  return promise:done(function()
    self.entries[id], self.count = nil, self.count - 1
  end)
end

---@return any promise
function Pending:get(id)
  return self.entries[id] and self.entries[id].promise
end

function Pending:extend(id, seconds)
  self.entries[id].deadline = game.now() + seconds
end

---Visits the promises by id. fn may settle and add some.
---@param fn fun(promise: any, late: boolean)
function Pending:each(fn)
  if self.count == 0 then
    return
  end
  local ids = {}
  for id in pairs(self.entries) do
    ids[#ids + 1] = id
  end
  table.sort(ids)
  for _, id in ipairs(ids) do
    local entry = self.entries[id]
    if entry then
      fn(entry.promise, game.now() >= entry.deadline)
    end
  end
end

---Rejects those that are past their deadline.
function Pending:expire()
  self:each(function(promise, late)
    if late then
      promise:reject("timeout")
    end
  end)
end

---@param code string
function Pending:reject(code)
  self:each(function(promise)
    promise:reject(code)
  end)
end

return Pending
