-- Limits, timeouts, mistakes of a mod's author, and a server that sends invalid frames.

local check = require "test.check"
local Rig = require "test.offline"
local test, same, heard, hex = check.test, check.same, check.heard, check.hex

local function code(promise)
  return select(2, promise:wait()).code
end

local function u32(n)
  return hex(string.char(n % 256, math.floor(n / 256) % 256, math.floor(n / 65536) % 256, math.floor(n / 2 ^ 24)))
end

local function offer(id, size)
  return "20 00" .. u32(id) .. "036d6170" .. u32(size) .. "0000"
end

test("a silent server is asked six times, and again in its next game", function()
  local rig = Rig.new()
  rig:pass(4)
  same(#rig.sent, 1)
  for _ = 1, 20 do rig:pass(5) end
  same(#rig.sent, 6)
  rig.game:receive(139, "")
  rig:pass(0)
  same(#rig.sent, 7)
end)

test("nothing is sent before the welcome", function()
  local rig = Rig.new()
  rig:hear("02 00 03787878 00")
  rig:hear("10 00 01000000 03627579 0000")
  for _, promise in ipairs { rig.mod:call("a"), rig.mod:send_blob("a", ""), rig.mod:start_stream(10, "a") } do
    same(code(promise), "not_ready")
  end
  same(#rig.sent, 1)
end)

test("a lost connection, a new join and a second welcome settle everything", function()
  for _, lose in ipairs {
    function(rig) rig.game:lose_connection() end,
    function(rig) rig.game:join("") end,
    function(rig) rig:hear("02 00 03696e76 00") end,
  } do
    local rig = Rig.welcomed()
    local lost, ends = heard(rig.mod, "lost"), heard(rig.mod, "stream_end")
    local promises = { rig.mod:call("a"), rig.mod:send_blob("a", "b"), rig.mod:start_stream(11, "a") }
    rig.mod:handle_blob("map", function(o) promises[4] = o:accept() end)
    rig:hear(offer(1, 3))
    rig:hear(Rig.vectors("wire-streams.md").begin)
    lose(rig)
    for i = 1, 4 do same(code(promises[i]), "disconnected") end
    same({ #lost, ends[1][2] }, { 1, "disconnected" })
  end
end)

test("what is not answered times out", function()
  local rig = Rig.welcomed()
  local quick, slow = rig.mod:call("a", "", { timeout = 1 }), rig.mod:call("a")
  local start, blob = rig.mod:start_stream(10, "a"), rig.mod:send_blob("a", "b")
  rig.mod:handle_call("buy", rig.knight.promise)
  rig:hear("10 00 07000000 03627579 0000")
  rig.sent = {}
  rig:pass(1)
  same({ code(quick), slow.settled }, { "timeout", false })
  rig:pass(30)
  same({ code(slow), code(start), code(blob) }, { "timeout", "timeout", "stalled" })
  rig:expect_code("12", 7, "timeout")
  rig:expect_code("23", 1, "stalled")
end)

test("calls are bounded both ways", function()
  local rig = Rig.welcomed()
  rig.mod:handle_call("buy", rig.knight.promise)
  for id = 1, 32 do
    rig.mod:call("a")
    rig:hear("10 00" .. u32(id) .. "03627579 0000")
  end
  rig.sent = {}
  same(code(rig.mod:call("a")), "busy")
  rig:hear("10 00 21000000 03627579 0000")
  rig:expect_code("12", 33, "busy")
  rig:hear("11 00 01000000 0000")
  same(rig.mod:call("a").settled, false)
end)

test("a broken handler is logged, and the script goes on", function()
  for _, handler in ipairs {
    function() error("oops") end,
    function() return {} end,
    function() return nil, "not a name" end,
  } do
    local rig = Rig.welcomed()
    rig.mod:handle_call("buy", handler)
    rig:hear("10 00 01000000 03627579 0000")
    rig:expect_code("12", 1, "internal")
    same(#rig.game.log, 1)
  end
end)

test("blobs are bounded", function()
  local rig = Rig.welcomed()
  rig:hear(offer(1, 1))
  rig:expect_code("24", 1, "unhandled")
  rig.mod:handle_blob("map", function(o) return o.size > 0 and o:accept() end)
  rig:hear(offer(1, 16 * 2 ^ 20 + 1))
  rig:expect_code("24", 1, "max_size")
  rig:hear(offer(1, 0))
  rig:expect_code("24", 1, "refused")
  for id = 1, 4 do rig:hear(offer(id, 2)) end
  rig.sent = {}
  rig:hear(offer(5, 2))
  rig:expect_code("24", 5, "busy")
  rig:hear("22 00 01000000 00000000 0300 616263")
  rig:expect_code("24", 1, "invalid")

  local transfer = rig.mod:send_blob("map", ("x"):rep(2 ^ 20))
  rig.sent = {}
  rig:hear("21 00 01000000 00000000 ffffffff")
  for _ = 1, 100 do rig:pass(0) end
  same(#rig.sent, 65536 / 4096)
  rig:hear("21 00 01000000 00001000 00001000")
  same(code(transfer), "invalid")
end)

test("a reloaded script has other ids for its blobs", function()
  local rig = Rig.welcomed()
  rig.game:unload(rig.script)
  rig:pass(1)
  local mod = rig.game:load().require("knight").new { name = "inv" }
  rig:hear("02 00 03696e76 00")
  rig.sent = {}
  mod:send_blob("map", "abc")
  rig:expect(offer(1001, 3))
end)

test("commands, streams and the log are bounded", function()
  local rig = Rig.welcomed()
  local commands = check.unhex("05 00 01 c8" .. ("01 61 00 00 f0" .. ("62"):rep(240)):rep(200))
  local begin = check.unhex("01000000 0a00 03636172 0000 00 0001 1e00 00000000 60ea") .. ("x"):rep(60000)
  for i = 1, 400 do
    if i <= 30 then rig.game:receive(254, commands) end
    rig.game:receive(254, check.unhex("34 00" .. u32(i)) .. begin)
  end
  rig:hear("05 00 00 00")
  same({ #rig.mod:commands(), #rig.mod:streams() }, { 21 * 200, 274 })
  for _ = 1, 200 do rig:hear("02 00 03696e76 01 d2 0147 0178") end
  same(#rig.game.log, 100)
end)

test("an author's mistakes are named", function()
  local rig = Rig.welcomed()
  local mod = rig.mod
  check.raises("a mod's name must be", rig.knight.new, { name = "my mod" })
  check.raises('"klingon" is not a code page', rig.knight.new, { name = "a", codepage = "klingon" })
  check.raises('no event "raedy"', mod.on, mod, "raedy", print)
  check.raises("at most 61440 bytes, not 61441", mod.call, mod, "a", ("x"):rep(61441))
  check.raises("a blob must be a string", mod.send_blob, mod, "a", {})
  check.raises("70000 is not a whole number", mod.start_stream, mod, 70000, "a")
  check.raises("not one of those given", mod.send, mod, {}, {})
  same(rig.sent, {})
end)

test("text that is not UTF-8 is still text", function()
  local rig = Rig.welcomed { codepage = "CP1251" }
  rig:hear("05 00 00 01 02d18f 01 02d18f 00 0261d1")
  same(rig.mod:commands(), { { name = "\255", aliases = { "\255" }, usage = "", description = "a?" } })
end)

test("no frame raises an error, however it is cut or garbled", function()
  local frames = {}
  for _, page in ipairs { "wire.md", "wire-calls.md", "wire-blobs.md", "wire-streams.md" } do
    for _, vector in pairs(Rig.vectors(page)) do frames[#frames + 1] = check.unhex(vector) end
  end
  table.sort(frames)
  local rig = Rig.welcomed()
  for _, frame in ipairs(frames) do
    for size = 0, #frame - 1 do rig.game:receive(254, frame:sub(1, size)) end
  end
  same({ rig.sent, rig.mod:streams(), rig.mod:commands() }, { {}, {}, {} })

  math.randomseed(1)
  for _ = 1, 300 do
    rig = Rig.welcomed()
    rig.mod:handle_call("buy", function(payload) return payload end)
    rig.mod:handle_blob("map", function(o) o:accept() end, { max_size = 100000 })
    rig.mod:call("buy")
    rig.mod:send_blob("map", "abc")
    rig.mod:start_stream(10, "car")
    for _ = 1, 100 do
      local bytes = { frames[math.random(#frames)]:byte(1, -1) }
      for _ = 1, math.random(0, 2) do bytes[math.random(#bytes + 1)] = math.random(0, 1) * math.random(255) end
      rig.game:receive(254, string.char(unpack(bytes)))
      rig:pass(0.5)
    end
    same(table.concat(rig.game.log):find("traceback"), nil)
  end
end)
