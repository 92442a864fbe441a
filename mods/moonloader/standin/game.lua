-- A stand-in for the calls of MoonLoader and SAMPFUNCS that a mod needs to talk
-- to a server. As there, each script has its own globals and modules, and all
-- scripts of a game are handed the same bit stream.

local ffi = require "ffi"

-- library is the folder that holds the module knight.
local Game = { clock = 0, library = "." }
Game.__index = Game

local streams, last_stream = {}, 0

local function new_stream(bytes)
  last_stream = last_stream + 1
  streams[last_stream] = { bytes = bytes or "", at = 0 }
  return last_stream
end

local function read(bs, size)
  local stream = streams[bs]
  stream.at = stream.at + size
  assert(stream.at <= #stream.bytes, "read past the end of a bit stream")
  return stream.bytes:sub(stream.at - size + 1, stream.at)
end

local function write(bs, bytes)
  streams[bs].bytes = streams[bs].bytes .. bytes
end

local function delete_stream(bs)
  local bytes = streams[bs].bytes
  streams[bs] = nil
  return bytes
end

local function pointer(address)
  return ffi.cast("void*", ffi.cast("intptr_t", address))
end

local bit_streams = {
  raknetNewBitStream = new_stream,
  raknetDeleteBitStream = delete_stream,
  raknetBitStreamGetNumberOfBytesUsed = function(bs) return #streams[bs].bytes end,
  raknetBitStreamResetReadPointer = function(bs) streams[bs].at = 0 end,
  raknetBitStreamReadBuffer = function(bs, address, size) ffi.copy(pointer(address), read(bs, size), size) end,
  raknetBitStreamWriteBuffer = function(bs, address, size) write(bs, ffi.string(pointer(address), size)) end,
  raknetBitStreamGetNumberOfBitsUsed = function(bs) return 8 * #streams[bs].bytes end,
  raknetBitStreamGetNumberOfUnreadBits = function(bs) return 8 * (#streams[bs].bytes - streams[bs].at) end,
  raknetBitStreamIgnoreBits = function(bs, bits)
    assert(bits % 8 == 0, "the stand-in reads only whole bytes")
    read(bs, bits / 8)
  end,
  raknetBitStreamWriteString = write,
  raknetBitStreamReadString = function(bs, size) return (read(bs, size):match("^%Z*")) end,
}

for name, c_type in pairs { Int8 = "uint8_t", Int16 = "uint16_t", Int32 = "int32_t", Float = "float" } do
  local cell, size = ffi.new(c_type .. "[1]"), ffi.sizeof(c_type)
  bit_streams["raknetBitStreamWrite" .. name] = function(bs, n)
    cell[0] = n
    write(bs, ffi.string(cell, size))
  end
  bit_streams["raknetBitStreamRead" .. name] = function(bs)
    ffi.copy(cell, read(bs, size), size)
    return cell[0]
  end
end

ffi.cdef [[
  void* iconv_open(const char*, const char*);
  size_t iconv(void*, const char**, size_t*, char**, size_t*);
  int iconv_close(void*);
]]

---Like lua-iconv, it gives nil for text that ends within a character.
---The host replaces it, since Windows has no iconv.
function Game.convert(to, from, text)
  local libiconv = ffi.os == "OSX" and ffi.load("iconv") or ffi.C
  local converter = libiconv.iconv_open(to .. "//IGNORE", from)
  assert(ffi.cast("intptr_t", converter) ~= -1)
  local room = 4 * #text
  local out, unread, free = ffi.new("char[?]", room), ffi.new("size_t[1]", #text), ffi.new("size_t[1]", room)
  libiconv.iconv(converter, ffi.new("const char*[1]", { text }), unread, ffi.new("char*[1]", { out }), free)
  libiconv.iconv_close(converter)
  return unread[0] == 0 and ffi.string(out, room - tonumber(free[0])) or nil
end

local libraries = {}

function libraries.encoding()
  local encoding, utf8 = { default = "ASCII" }, {}
  function utf8.encode(_, text, codepage) return Game.convert("UTF-8", codepage or encoding.default, text) end
  function utf8.decode(_, text, codepage) return Game.convert(codepage or encoding.default, "UTF-8", text) end
  encoding.UTF8 = setmetatable(utf8, { __call = utf8.encode })
  return encoding
end

-- These two only define constants, of which the stand-in has those for sending.
function libraries.moonloader()
  return {}
end

function libraries.sampfuncs(env)
  for i, name in ipairs { "SYSTEM", "HIGH", "MEDIUM", "LOW" } do env[name .. "_PRIORITY"] = i - 1 end
  local reliabilities = { "UNRELIABLE", "UNRELIABLE_SEQUENCED", "RELIABLE", "RELIABLE_ORDERED", "RELIABLE_SEQUENCED" }
  for i, name in ipairs(reliabilities) do env[name] = i + 5 end
  return {}
end

-- Of SAMP.Lua there is only onSendClientJoin. A size of 0 stands for a counted string.
libraries["samp.events"] = function(env)
  local events, sizes = {}, { 4, 1, 0, 4, 0, 0, 4 }
  env.addEventHandler("onSendRpc", function(id, bs)
    if id ~= 25 or not events.onSendClientJoin then return end
    local fields = {}
    streams[bs].at = 0
    for i, size in ipairs(sizes) do fields[i] = read(bs, size > 0 and size or read(bs, 1):byte()) end
    fields = events.onSendClientJoin(unpack(fields))
    if fields then
      assert(#fields == #sizes, "onSendClientJoin must return every field")
      streams[bs].bytes = ""
      for i, size in ipairs(sizes) do write(bs, (size > 0 and "" or string.char(#fields[i])) .. fields[i]) end
    end
  end)
  return events
end

---@param transmit fun(id: integer, payload: string, priority: integer, reliability: integer, channel: integer)
function Game.new(transmit)
  local game = { transmit = transmit, state = 1, scripts = {}, log = {}, chat = {}, typed = {}, said = {} }
  return setmetatable(game, Game)
end

local function resume(thread, ...)
  local ok, err = coroutine.resume(thread, ...)
  if not ok then error(debug.traceback(thread, err), 0) end
end

---Waits for a later frame. A time below 0 is for ever.
local function wait(ms)
  local due = ms < 0 and math.huge or Game.clock + ms / 1000
  repeat coroutine.yield() until Game.clock >= due
end

---The host replaces it, to learn which files a script uses.
Game.loadfile = loadfile

---Returns ffi with a GetACP that names the game's code page, if the host has set one.
local function ffi_of(game)
  if not game.codepage then return ffi end
  local library = setmetatable({ GetACP = function() return game.codepage end }, { __index = ffi.C })
  return setmetatable({ C = library }, { __index = ffi })
end

local function modules(game, script, env)
  local loaded = { ffi = ffi_of(game), bit = require "bit" }
  return function(name)
    name = name:gsub("^lib%.", "")
    if loaded[name] == nil then
      local path = package.searchpath(name, script.path)
      -- SAMP.Lua needs the game's memory, so the stand-in comes before a copy of the real one.
      if libraries[name] then
        loaded[name] = libraries[name](env)
      elseif path then
        loaded[name] = setfenv(assert(Game.loadfile(path)), env)(name) or true
      else
        loaded[name] = require(name)
      end
    end
    return loaded[name]
  end
end

local DESCRIPTIONS = "name author authors description version version_number url dependencies moonloader properties"

local function globals(game, script)
  local env = setmetatable({ lua_thread = {}, wait = wait }, { __index = _G })
  env._G, env.require = env, modules(game, script, env)
  for name in DESCRIPTIONS:gmatch("%S+") do env["script_" .. name] = function() end end
  for name, fn in pairs(bit_streams) do env[name] = fn end
  function env.print(...)
    local parts = {}
    for i = 1, select("#", ...) do parts[i] = tostring((select(i, ...))) end
    table.insert(game.log, table.concat(parts, "\t"))
  end
  function env.localClock() return Game.clock end
  function env.thisScript() return script end
  function env.isSampAvailable() return true end
  env.isSampLoaded, env.isSampfuncsLoaded = env.isSampAvailable, env.isSampAvailable
  function env.getWorkingDirectory() return script.folder end
  function env.sampSendChat(text) table.insert(game.said, tostring(text)) end
  function env.sampGetGamestate() return game.state end
  function env.sampAddChatMessage(text) table.insert(game.chat, tostring(text)) end
  function env.sampRegisterChatCommand(name, fn) game.typed[name] = fn end
  function env.sampUnregisterChatCommand(name) game.typed[name] = nil end
  function env.addEventHandler(event, fn) table.insert(script.handlers, { event, fn }) end
  function env.lua_thread.create(fn, ...)
    table.insert(script.threads, coroutine.create(fn))
    resume(script.threads[#script.threads], ...)
    return {}
  end
  function env.raknetSendRpcEx(id, bs, priority, reliability, channel, timestamp)
    assert(timestamp == false)
    game.transmit(id, streams[bs].bytes, priority, reliability, channel)
  end
  function env.raknetSendRpc(id, bs) env.raknetSendRpcEx(id, bs, 1, 8, 0, false) end
  function env.raknetSendBitStreamEx(bs, _, reliability) game.transmit_packet(streams[bs].bytes, reliability) end
  return env
end

---Starts a script, and returns its globals.
---@param chunk function? none gives an empty script, for a test to fill
---@param folder string? stands for the game's folder moonloader
function Game:load(chunk, folder)
  local script = { handlers = {}, threads = {}, folder = folder or ".", path = "" }
  for _, root in ipairs { script.folder, script.folder .. "/lib", Game.library } do
    script.path = ("%s%s/?.lua;%s/?/init.lua;"):format(script.path, root, root)
  end
  script.env = globals(self, script)
  table.insert(self.scripts, script)
  if chunk then setfenv(chunk, script.env)() end
  if script.env.main then script.env.lua_thread.create(script.env.main) end
  return script.env
end

---Ends a script. One that crashes is not told.
function Game:unload(env, crash)
  if not crash then self:fire("onScriptTerminate", env.thisScript(), false) end
  for i, script in ipairs(self.scripts) do
    if script.env == env then return table.remove(self.scripts, i) end
  end
end

---A handler that returns false would take the event from the other scripts, so that is noted for tests.
function Game:fire(event, ...)
  for _, script in ipairs(self.scripts) do
    for _, handler in ipairs(script.handlers) do
      if handler[1] == event and handler[2](...) == false then Game.event_taken = true end
    end
    if script.env[event] then script.env[event](...) end
  end
end

function Game:receive(id, payload)
  local bs = new_stream(payload)
  self.state = ({ [139] = 3, [40] = 4 })[id] or self.state
  self:fire("onReceiveRpc", id, payload == "" and 0 or bs)
  delete_stream(bs)
end

---@param bytes string a whole packet, from its id on
function Game:receive_packet(bytes)
  local bs = new_stream(bytes)
  self:fire("onReceivePacket", bytes:byte(), bs)
  delete_stream(bs)
end

---Returns the ClientJoin as the scripts have left it.
function Game:join(payload)
  local bs = new_stream(payload)
  self.state = 2
  self:fire("onSendRpc", 25, bs, 1, 8, 0, false)
  return delete_stream(bs)
end

function Game:lose_connection()
  self.state = 1
  self:fire("onReceivePacket", 33, 0)
end

function Game:frame()
  for _, script in ipairs(self.scripts) do
    for _, thread in ipairs(script.threads) do
      if coroutine.status(thread) == "suspended" then resume(thread) end
    end
    for i = #script.threads, 1, -1 do
      if coroutine.status(script.threads[i]) == "dead" then table.remove(script.threads, i) end
    end
  end
end

function Game.leaked_streams()
  return next(streams) ~= nil
end

return Game
