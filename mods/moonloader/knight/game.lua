-- Every call of MoonLoader and SAMPFUNCS that the module makes is in this file.

local ffi = require "ffi"
local utf8 = require("encoding").UTF8

local game = {}

local CLIENT_JOIN, INIT_GAME = 25, 139
local DISCONNECTION_NOTIFICATION, CONNECTION_LOST = 32, 33
local GAMESTATE_CONNECTED = 3
local HIGH_PRIORITY, LOW_PRIORITY = 1, 3
local UNRELIABLE, RELIABLE_ORDERED = 6, 9
local MAX_PAYLOAD = 65535

---@alias knight.Delivery { priority: integer, reliability: integer, channel: integer }

game.ORDERED = { priority = HIGH_PRIORITY, reliability = RELIABLE_ORDERED, channel = 0 }
game.BULK = { priority = LOW_PRIORITY, reliability = RELIABLE_ORDERED, channel = 4 }
game.LOSSY = { priority = HIGH_PRIORITY, reliability = UNRELIABLE, channel = 0 }

-- Bytes pass through a buffer, because the string calls may stop at a zero.
local buffer = ffi.new("uint8_t[?]", MAX_PAYLOAD)

local function address()
  return tonumber(ffi.cast("intptr_t", buffer))
end

---@param id integer
---@param payload string
---@param delivery knight.Delivery
function game.send(id, payload, delivery)
  if #payload > MAX_PAYLOAD then
    error(("knight: the RPC has %d bytes, and the most is %d"):format(#payload, MAX_PAYLOAD), 0)
  end
  ffi.copy(buffer, payload, #payload)
  local bs = raknetNewBitStream()
  if #payload > 0 then
    raknetBitStreamWriteBuffer(bs, address(), #payload)
  end
  raknetSendRpcEx(id, bs, delivery.priority, delivery.reliability, delivery.channel, false)
  raknetDeleteBitStream(bs)
end

---Other scripts read the same bit stream, so it is rewound before and after.
---@return string? payload nil if it is larger than Knight ever sends
local function read(bs)
  local size = bs ~= 0 and raknetBitStreamGetNumberOfBytesUsed(bs) or 0
  if size == 0 or size > MAX_PAYLOAD then
    return size == 0 and "" or nil
  end
  ffi.fill(buffer, size) -- a failed read must not show the packet before
  raknetBitStreamResetReadPointer(bs)
  raknetBitStreamReadBuffer(bs, address(), size)
  raknetBitStreamResetReadPointer(bs)
  return ffi.string(buffer, size)
end

---@class knight.Hooks
---@field readers table<integer, fun(payload: string)> by RPC id
---@field entered fun() the server has started a game, after a join or a restart
---@field disconnected fun()
---@field unloading fun()
---@field frame fun()

---No handler here returns false, which would take the packet from other scripts.
---@param hooks knight.Hooks
function game.attach(hooks)
  addEventHandler("onReceiveRpc", function(id, bs)
    local payload = hooks.readers[id] and read(bs)
    if payload then
      hooks.readers[id](payload)
    elseif id == INIT_GAME then
      hooks.entered()
    end
  end)
  addEventHandler("onReceivePacket", function(id)
    if id == DISCONNECTION_NOTIFICATION or id == CONNECTION_LOST then
      hooks.disconnected()
    end
  end)
  -- A reconnect by another script shows only in the new join.
  addEventHandler("onSendRpc", function(id)
    if id == CLIENT_JOIN then
      hooks.disconnected()
    end
  end)
  addEventHandler("onScriptTerminate", function(script, quitting)
    if script == thisScript() and not quitting then
      hooks.unloading()
    end
  end)
  local thread = lua_thread.create(function()
    while true do
      wait(0)
      hooks.frame()
    end
  end)
  thread.work_in_pause = true
end

---@return boolean
function game.playing()
  return isSampAvailable() and sampGetGamestate() == GAMESTATE_CONNECTED
end

---Seconds. They stand still while the game is minimised, so nothing times out meanwhile.
---@return number
function game.now()
  return localClock()
end

function game.skip_frame()
  wait(0)
end

---Runs a function of the mod's author. MoonLoader would end the script on an error.
---@return boolean ok
---@return any ... what the function returned
function game.guard(fn, ...)
  return xpcall(fn, function(err)
    print("knight: " .. debug.traceback(tostring(err), 2))
  end, ...)
end

ffi.cdef "unsigned int GetACP(void);"

---@return string codepage that of Windows, in which SA-MP shows and reads text
function game.codepage()
  local ok, number = pcall(function()
    return ffi.C.GetACP()
  end)
  if not ok then
    return "CP1252"
  end
  return number == 65001 and "UTF-8" or "CP" .. number
end

local function converter(method)
  ---@param text string
  ---@param codepage string
  ---@return string
  return function(text, codepage)
    if not text:find("[\128-\255]") then
      return text
    end
    return method(utf8, text, codepage) or (text:gsub("[\128-\255]", "?"))
  end
end

game.to_utf8 = converter(utf8.encode)
game.from_utf8 = converter(utf8.decode)

return game
