local ffi = require "ffi"
local game = require "knight.game"
local Pending = require "knight.pending"
local Promise = require "knight.promise"
local wire = require "knight.wire"

local MAX_BLOBS, MAX_META, DEFAULT_MAX_SIZE = 4, 1024, 16 * 1024 * 1024
local PIECE, PIECES_PER_TICK = 4096, 4
local CREDIT_EVERY, WINDOW = 16 * 1024, 64 * 1024
local STALL = 30

---@alias knight.Progress fun(done: integer, size: integer)

---A blob on its way. Its result is the bytes for the receiver, and true for the sender.
---@class knight.Transfer: knight.Promise
---@field cancel fun(self: knight.Transfer)

---@class knight.Offer
---@field size integer
---@field meta string
---@field accept fun(self: knight.Offer, options: { on_progress: knight.Progress? }?): knight.Transfer

---@param link knight.Link
return function(link)
  local blobs = { frames = {} }
  -- A reloaded script must not use the old one's ids: its late pieces would be taken for new ones.
  local handlers, last_id = {}, math.floor(game.now() * 1000) % 2 ^ 31
  local sending, receiving = Pending.new(MAX_BLOBS), Pending.new(MAX_BLOBS)

  ---@param ending "withdraw"|"decline" the frame by which this end gives up
  local function new_transfer(id, size, ending, options)
    local transfer = Promise.new()
    transfer.id, transfer.size, transfer.received, transfer.limit = id, size, 0, 0
    function transfer.abort(code)
      if not transfer.settled then
        link:send_failure(ending, id, code)
        transfer:reject(code)
      end
    end
    function transfer.cancel()
      transfer.abort("cancelled")
    end
    function transfer.report()
      if options and options.on_progress then
        game.guard(options.on_progress, transfer.received, size)
      end
    end
    return transfer:done(function()
      transfer.bytes = nil
    end)
  end

  function blobs.send(name, bytes, options)
    bytes = wire.check_bytes("a blob", bytes, 2 ^ 31 - 1)
    local offer = {
      id = last_id + 1,
      name = wire.check_name("a blob's name", name),
      size = #bytes,
      meta = wire.check_bytes("a blob's meta", options.meta, MAX_META),
    }
    local transfer = new_transfer(offer.id, #bytes, "withdraw", options)
    if sending:full() then
      return transfer:reject("busy")
    elseif not link:send("offer", offer) then
      return transfer:reject("not_ready")
    end
    last_id, transfer.bytes, transfer.sent = offer.id, bytes, 0
    return sending:add(offer.id, transfer, STALL)
  end

  function blobs.frames.credit(frame)
    local transfer = sending:get(frame.id)
    if not transfer then
      return
    elseif frame.received > transfer.sent then
      return transfer.abort("invalid")
    end
    transfer.limit = math.max(transfer.limit, math.min(frame.limit, transfer.size))
    if frame.received > transfer.received then
      transfer.received = frame.received
      sending:extend(frame.id, STALL)
      transfer.report()
    end
    if transfer.received == transfer.size then
      transfer:resolve(true)
    end
  end

  -- The window also bounds what waits in the game's own send queue.
  local function send_pieces(transfer)
    for _ = 1, PIECES_PER_TICK do
      local offset = transfer.sent
      local stop = math.min(offset + PIECE, transfer.limit, transfer.received + WINDOW)
      if stop <= offset then
        return
      end
      link:send("piece", { id = transfer.id, offset = offset, bytes = transfer.bytes:sub(offset + 1, stop) }, game.BULK)
      transfer.sent = stop
    end
  end

  function blobs.handle(name, handler, options)
    wire.check_name("a blob's name", name)
    handlers[name] = { run = handler, max_size = options.max_size or DEFAULT_MAX_SIZE }
  end

  local function give_credit(transfer)
    transfer.credited, transfer.limit = transfer.received, math.min(transfer.received + WINDOW, transfer.size)
    link:send("credit", transfer)
    if transfer.received == transfer.size then
      transfer:resolve(ffi.string(transfer.bytes, transfer.size))
    end
  end

  local function accept(frame, options)
    local transfer = receiving:add(frame.id, new_transfer(frame.id, frame.size, "decline", options), STALL)
    local ok, bytes = pcall(ffi.new, "uint8_t[?]", frame.size)
    if ok then
      transfer.bytes = bytes
      give_credit(transfer)
    else
      transfer.abort("memory")
    end
    return transfer
  end

  function blobs.frames.offer(frame)
    if receiving:get(frame.id) then
      return
    end
    local handler = handlers[frame.name]
    local code = not handler and "unhandled"
      or frame.size > handler.max_size and "max_size"
      or receiving:full() and "busy"
    if code then
      return link:send_failure("decline", frame.id, code)
    end
    local open, transfer = true, nil
    local offer = { size = frame.size, meta = frame.meta }
    function offer.accept(_, options)
      assert(open, "knight: an offer is accepted once, before its handler returns")
      open, transfer = false, accept(frame, options)
      return transfer
    end
    local ok = game.guard(handler.run, offer)
    open = false
    if not transfer then
      link:send_failure("decline", frame.id, ok and "refused" or "internal")
    elseif not ok then
      transfer.abort("internal")
    end
  end

  function blobs.frames.piece(frame)
    local transfer, size = receiving:get(frame.id), #frame.bytes
    if not transfer or frame.offset ~= transfer.received or size == 0 then
      return
    elseif frame.offset + size > transfer.limit then
      return transfer.abort("invalid")
    end
    ffi.copy(transfer.bytes + frame.offset, frame.bytes, size)
    transfer.received = frame.offset + size
    receiving:extend(frame.id, STALL)
    transfer.report()
    local due = transfer.received == transfer.size or transfer.received - transfer.credited >= CREDIT_EVERY
    if due and not transfer.settled then
      give_credit(transfer)
    end
  end

  local function ended(transfers)
    return function(frame)
      local transfer = transfers:get(frame.id)
      if transfer then
        transfer:reject(frame.code, link:from_utf8(frame.text))
      end
    end
  end
  blobs.frames.withdraw, blobs.frames.decline = ended(receiving), ended(sending)

  local function move(transfer, late)
    if late then
      transfer.abort("stalled")
    elseif transfer.sent then
      send_pieces(transfer)
    end
  end

  function blobs.tick()
    sending:each(move)
    receiving:each(move)
  end

  function blobs.reset()
    sending:reject("disconnected")
    receiving:reject("disconnected")
  end

  return blobs
end
