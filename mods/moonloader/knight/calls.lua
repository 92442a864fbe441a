local game = require "knight.game"
local Pending = require "knight.pending"
local Promise = require "knight.promise"
local wire = require "knight.wire"

local MAX_PAYLOAD, MAX_CALLS, TIMEOUT = 61440, 32, 30

---@alias knight.CallHandler fun(payload: string): (string|knight.Promise|nil), string?, string?

---@param link knight.Link
return function(link)
  local calls = { frames = {} }
  local handlers, last_id = {}, 0
  local made, taken = Pending.new(MAX_CALLS), Pending.new(MAX_CALLS)

  function calls.call(name, payload, options)
    local frame = {
      id = last_id + 1,
      name = wire.check_name("a call's name", name),
      payload = wire.check_bytes("a call's payload", payload, MAX_PAYLOAD),
    }
    if made:full() then
      return Promise.new():reject("busy")
    elseif not link:send("call", frame) then
      return Promise.new():reject("not_ready")
    end
    last_id = frame.id
    return made:add(frame.id, Promise.new(), options.timeout or TIMEOUT)
  end

  function calls.handle(name, handler)
    handlers[wire.check_name("a call's name", name)] = handler
  end

  function calls.frames.result(frame)
    local call = made:get(frame.id)
    if call then
      call:resolve(frame.payload)
    end
  end

  function calls.frames.failure(frame)
    local call = made:get(frame.id)
    if call then
      call:reject(frame.code, link:from_utf8(frame.text))
    end
  end

  local function run(handler, payload)
    local ok, result, code, text = game.guard(handler, payload)
    if not ok then
      return Promise.new():reject("internal")
    elseif getmetatable(result) == Promise then
      return result
    end
    return result == nil and code and Promise.new():reject(code, text) or Promise.new():resolve(result)
  end

  local function answer(id, result, failure)
    if failure then
      return link:send_failure("failure", id, failure.code, failure.text)
    end
    local ok, payload = game.guard(wire.check_bytes, "a call's result", result, MAX_PAYLOAD)
    if ok then
      link:send("result", { id = id, payload = payload })
    else
      link:send_failure("failure", id, "internal")
    end
  end

  function calls.frames.call(frame)
    local handler = handlers[frame.name]
    if taken:get(frame.id) then
      return
    elseif not handler or taken:full() then
      return link:send_failure("failure", frame.id, handler and "busy" or "unhandled")
    end
    local outcome = taken:add(frame.id, Promise.new(), TIMEOUT):done(function(result, failure)
      answer(frame.id, result, failure)
    end)
    run(handler, frame.payload):done(function(result, failure)
      outcome:settle(result, failure)
    end)
  end

  function calls.tick()
    made:expire()
    taken:expire()
  end

  function calls.reset()
    made:reject("disconnected")
    taken:reject("disconnected")
  end

  return calls
end
