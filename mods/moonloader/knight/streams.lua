local bit = require "bit"
local game = require "knight.game"
local Pending = require "knight.pending"
local Promise = require "knight.promise"
local wire = require "knight.wire"

local MAX_WATCHED, MAX_STARTING, TIMEOUT = 64, 32, 10
local MAX_STATE, MAX_HELD = 65000, 16 * 1024 * 1024
local STREAM_COST = 1024 -- counted against MAX_HELD beside each state
local SERVER = 65535
local PAUSED, LAGGING, YOURS, RELIABLE = 1, 2, 4, 8
local START, PAUSE, RESUME, STOP, TRANSFER = 0, 1, 2, 3, 4
local ACTIONS = { "pause", "resume", "stop", "transfer" }

---@class knight.Stream
---@field name string `session:id`, as the gamemode calls it
---@field id integer
---@field type string
---@field state string the last that was received, or sent by this mod
---@field owner integer? a player id, or nil for the server
---@field mine boolean
---@field paused boolean
---@field lagging boolean
---@field reliable boolean
---@field ended boolean
---@field max_size integer
---@field rate_limit integer
---@field package handle integer
---@field package sequence integer

---@param link knight.Link
return function(link)
  local streams = { frames = {} }
  local live, held, sequence, watched = {}, 0, 0, {}
  local starting = Pending.new(MAX_STARTING)

  local function keep(stream, state)
    local after = held - #stream.state + #state
    if after <= MAX_HELD then
      held, stream.state = after, state
    end
    return after <= MAX_HELD
  end

  ---@class knight.Stream
  local Stream = {}
  Stream.__index = Stream

  ---@param state string
  ---@return boolean sent false if the stream has ended, is paused or is not this mod's
  function Stream:send(state)
    state = wire.check_bytes("a stream's state", state, self.max_size)
    if self.ended or self.paused or not self.mine then
      return false
    end
    sequence = sequence + 1
    keep(self, state)
    local frame = { handle = self.handle, sequence = sequence, state = state }
    return link:send("state", frame, self.reliable and game.ORDERED or game.LOSSY)
  end

  local function step(stream, action, player)
    return not stream.ended and link:send("step", { handle = stream.handle, action = action, player = player or 0 })
  end

  ---@return boolean asked
  function Stream:pause()
    return step(self, PAUSE)
  end

  ---@return boolean asked
  function Stream:resume()
    return step(self, RESUME)
  end

  ---@return boolean asked
  function Stream:stop()
    return step(self, STOP)
  end

  ---@param player integer? nil for the server
  ---@return boolean asked
  function Stream:transfer(player)
    return step(self, TRANSFER, player or SERVER)
  end

  function streams.watch(types)
    assert(#types <= MAX_WATCHED, "knight: a mod watches at most 64 types of stream")
    local checked = {}
    for i, name in ipairs(types) do
      checked[i] = wire.check_name("a stream's type", name)
    end
    watched = checked
    link:send("watch", { types = watched })
  end

  function streams.welcomed()
    if #watched > 0 then
      link:send("watch", { types = watched })
    end
  end

  function streams.start(id, type, state)
    local frame = {
      id = id,
      type = wire.check_name("a stream's type", type),
      state = wire.check_bytes("a stream's state", state, MAX_STATE),
    }
    if starting:get(id) or starting:full() then
      return Promise.new():reject(starting:get(id) and "id_in_use" or "busy")
    elseif not link:send("start", frame) then
      return Promise.new():reject("not_ready")
    end
    local start = starting:add(id, Promise.new(), TIMEOUT)
    start.type = type
    return start
  end

  function streams.list()
    local list = {}
    for _, stream in pairs(live) do
      list[#list + 1] = stream
    end
    table.sort(list, function(a, b)
      return a.handle < b.handle
    end)
    return list
  end

  local function set_status(stream, status)
    local function has(flag)
      return bit.band(status.flags, flag) ~= 0
    end
    stream.owner = status.owner ~= SERVER and status.owner or nil
    stream.paused, stream.lagging, stream.mine, stream.reliable = has(PAUSED), has(LAGGING), has(YOURS), has(RELIABLE)
    stream.max_size, stream.rate_limit = status.max_size, status.rate_limit
  end

  local function finish(stream, reason)
    live[stream.handle], held, stream.ended = nil, held - STREAM_COST - #stream.state, true
    link:emit("stream_end", stream, reason)
  end

  function streams.frames.begin(frame)
    if live[frame.handle] then
      finish(live[frame.handle], "unseen")
    end
    if held + STREAM_COST + #frame.state > MAX_HELD then
      return
    end
    local stream = setmetatable(frame, Stream)
    set_status(stream, frame.status)
    stream.name, stream.ended, stream.status = ("%.0f:%d"):format(frame.session, frame.id), false, nil
    live[stream.handle], held = stream, held + STREAM_COST + #stream.state
    link:emit("stream_begin", stream)
    local start = stream.mine and starting:get(stream.id)
    if start and start.type == stream.type then
      start:resolve(stream)
    end
  end

  function streams.frames.state(frame)
    local stream = live[frame.handle]
    if stream and frame.sequence > stream.sequence and keep(stream, frame.state) then
      stream.sequence = frame.sequence
      link:emit("stream_data", stream, frame.state)
    end
  end

  function streams.frames.change(frame)
    local stream = live[frame.handle]
    if stream then
      set_status(stream, frame.status)
      link:emit("stream_change", stream)
    end
  end

  function streams.frames.finish(frame)
    if live[frame.handle] then
      finish(live[frame.handle], frame.reason)
    end
  end

  function streams.frames.step_refusal(frame)
    if frame.action == START and starting:get(frame.subject) then
      starting:get(frame.subject):reject(frame.reason)
    elseif ACTIONS[frame.action] and live[frame.subject] then
      link:emit("stream_refused", live[frame.subject], ACTIONS[frame.action], frame.reason)
    end
  end

  function streams.tick()
    starting:expire()
  end

  function streams.reset()
    starting:reject("disconnected")
    for _, stream in ipairs(streams.list()) do
      finish(stream, "disconnected")
    end
  end

  return streams
end
