local game = require "knight.game"

---@class knight.Failure
---@field code string for programs
---@field text string for people, and often empty

---The future result of a call, a transfer or the start of a stream.
---@class knight.Promise
---@field settled boolean
---@field private value any
---@field private failure knight.Failure?
---@field private waiting function[]
local Promise = {}
Promise.__index = Promise

---@return knight.Promise
function Promise.new()
  return setmetatable({ settled = false, waiting = {} }, Promise)
end

---@private
function Promise:settle(value, failure)
  if not self.settled then
    self.settled, self.value, self.failure = true, value, failure
    for _, fn in ipairs(self.waiting) do
      game.guard(fn, value, failure)
    end
    self.waiting = {}
  end
  return self
end

---@param value any
---@return self
function Promise:resolve(value)
  return self:settle(value, nil)
end

---@param code string
---@param text string?
---@return self
function Promise:reject(code, text)
  return self:settle(nil, { code = code, text = text or "" })
end

---Calls fn when the promise is settled, which may be at once.
---@param fn fun(value: any, failure: knight.Failure?)
---@return self
function Promise:done(fn)
  if self.settled then
    game.guard(fn, self.value, self.failure)
  else
    table.insert(self.waiting, fn)
  end
  return self
end

---Only for main and threads: like wait, it cannot be used in a handler.
---@return any value
---@return knight.Failure? failure
function Promise:wait()
  while not self.settled do
    game.skip_frame()
  end
  return self.value, self.failure
end

return Promise
