-- A stand-in for the calls of MoonLoader and SAMPFUNCS that the module and the
-- examples use. As there, each script has its own globals and modules, and all
-- scripts of a game are handed the same bit stream.

local ffi = require "ffi"

local Game = { clock = 0 }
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
  raknetBitStreamWriteInt32 = function(bs, n) write(bs, ffi.string(ffi.new("int32_t[1]", n), 4)) end,
  raknetBitStreamReadInt32 = function(bs)
    local n = ffi.new("int32_t[1]")
    ffi.copy(n, read(bs, 4), 4)
    return n[0]
  end,
}

ffi.cdef [[
  void* iconv_open(const char*, const char*);
  size_t iconv(void*, const char**, size_t*, char**, size_t*);
  int iconv_close(void*);
]]
local libiconv = ffi.os == "OSX" and ffi.load("iconv") or ffi.C

---Like lua-iconv, it gives nil for text that ends within a character.
local function iconv(to, from, text)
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
  return {
    UTF8 = {
      encode = function(_, text, codepage) return iconv("UTF-8", codepage, text) end,
      decode = function(_, text, codepage) return iconv(codepage, "UTF-8", text) end,
    },
  }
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
  return setmetatable({ transmit = transmit, state = 1, scripts = {}, log = {}, chat = {}, typed = {} }, Game)
end

local function resume(thread)
  local ok, err = coroutine.resume(thread)
  if not ok then error(debug.traceback(thread, err), 0) end
end

local function globals(game, script)
  local env = setmetatable({ lua_thread = {}, wait = coroutine.yield }, { __index = _G })
  for name, fn in pairs(bit_streams) do env[name] = fn end
  function env.print(text) table.insert(game.log, text) end
  function env.localClock() return Game.clock end
  function env.thisScript() return script end
  function env.isSampAvailable() return true end
  function env.sampGetGamestate() return game.state end
  function env.sampAddChatMessage(text) table.insert(game.chat, text) end
  function env.sampRegisterChatCommand(name, fn) game.typed[name] = fn end
  function env.addEventHandler(event, fn) table.insert(script.handlers, { event, fn }) end
  function env.lua_thread.create(fn)
    table.insert(script.threads, coroutine.create(fn))
    resume(script.threads[#script.threads])
    return {}
  end
  function env.raknetSendRpcEx(id, bs, priority, reliability, channel, timestamp)
    assert(timestamp == false)
    game.transmit(id, streams[bs].bytes, priority, reliability, channel)
  end
  local loaded = { ffi = ffi, bit = require "bit" }
  function env.require(name)
    if not loaded[name] then
      local path = package.searchpath(name, script.path)
      loaded[name] = path and setfenv(assert(loadfile(path)), env)() or assert(libraries[name], name)(env)
    end
    return loaded[name]
  end
  return env
end

---Starts a script, and returns its globals.
---@param chunk function? none gives an empty script, for a test to fill
---@param folder string? where else its modules are
function Game:load(chunk, folder)
  local script = { handlers = {}, threads = {}, path = "./?.lua;./?/init.lua;" .. (folder or ".") .. "/?.lua" }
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

function Game:fire(event, ...)
  for _, script in ipairs(self.scripts) do
    for _, handler in ipairs(script.handlers) do
      assert(handler[1] ~= event or handler[2](...) ~= false, "a script took an event from the others")
    end
    if script.env[event] then script.env[event](...) end
  end
end

function Game:receive(id, payload)
  local bs = new_stream(payload)
  self:fire("onReceiveRpc", id, payload == "" and 0 or bs)
  delete_stream(bs)
  self.state = ({ [139] = 3, [40] = 4 })[id] or self.state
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
  end
end

function Game.leaked_streams()
  return next(streams) ~= nil
end

return Game
