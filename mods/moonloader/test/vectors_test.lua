-- The module, used as a mod uses it, against every test vector of the wire pages.

local check = require "test.check"
local Rig = require "test.offline"
local same, heard = check.same, check.heard

local function page(name, play)
  check.test(name, function()
    local vectors, unused = Rig.vectors(name), Rig.vectors(name)
    play(setmetatable({}, {
      __index = function(_, key)
        unused[key] = nil
        return assert(vectors[key], "no vector " .. key)
      end,
    }))
    same(unused, {})
  end)
end

page("wire.md", function(v)
  local give = { id = 210, name = "Give", version = 1, digest = 0x11223344 }
  local rig = Rig.new { version = "1.2", capabilities = { "hud" }, messages = { definitions = { give } } }
  local ready = heard(rig.mod, "ready")
  rig:expect(v.hello)
  rig:hear(v["welcome-mismatch"])
  same(ready, { { { { id = 210, name = "Give", reason = "digest" } } } })
  same(rig.game.log, { "knight: the server disagrees on the message Give: digest" })

  local changes = heard(rig.mod, "mismatches")
  give.encode = function() return "" end
  rig:hear(v.mismatches)
  same(rig.mod:send(give), false)
  rig:hear(v["mismatches-none"])
  same(rig.mod:send(give), true)
  same(changes, { { { { id = 210, name = "Give", reason = "unknown" } } }, { {} } })

  rig = Rig.new()
  local refused = heard(rig.mod, "refused")
  rig:expect(v["hello-bare"])
  rig:hear("03 ff 03696e76 0a" .. check.hex("rate_limit"))
  rig:pass(6)
  rig:expect(v["hello-bare"])
  rig:hear(v.refusal)
  rig:pass(60)
  same({ refused, rig.mod:ready(), rig.sent }, { { { "too_many_mods" } }, false, {} })
  rig:hear(v.welcome)
  rig:hear(v.commands)
  same(rig.mod:commands(), { { name = "pay", aliases = { "p" }, usage = "/pay <n>", description = "Pay" } })
  rig.game:unload(rig.script)
  rig:expect(v.goodbye)
end)

page("wire-calls.md", function(v)
  local rig = Rig.welcomed()
  local call = rig.mod:call("buy", "\42\0")
  rig:expect(v.call)
  rig:hear(v.result)
  same({ call:wait() }, { "\7" })

  rig.mod:handle_call("buy", function(payload) return payload == "\42\0" and "\7" end)
  rig:hear(v.call)
  rig:expect(v.result)
  rig.mod:handle_call("buy", function() return nil, "poor", "No cash" end)
  rig:hear(v.call)
  rig:expect(v.failure)

  rig = Rig.welcomed()
  call = rig.mod:call("buy")
  rig:hear(v.failure)
  same({ call:wait() }, { nil, { code = "poor", text = "No cash" } })
end)

page("wire-blobs.md", function(v)
  local rig = Rig.welcomed()
  local transfer = rig.mod:send_blob("map", "abc", { meta = "\7" })
  rig:expect(v.offer)
  rig:hear(v.accept)
  rig:pass(0)
  rig:expect(v.data, "3 9 4")
  rig:hear(v.done)
  same({ transfer:wait() }, { true })

  rig.mod:handle_blob("map", function(offer)
    transfer = offer.size == 3 and offer.meta == "\7" and offer:accept()
  end)
  rig:hear(v.offer)
  rig:expect(v.accept)
  rig:hear(v.data)
  rig:expect(v.done)
  same({ transfer:wait() }, { "abc" })
  rig:hear(v.offer)
  rig:hear(v.withdraw)
  same({ transfer:wait() }, { nil, { code = "cancelled", text = "" } })

  rig = Rig.welcomed()
  rig.mod:send_blob("map", "abc", { meta = "\7" }):cancel()
  rig:expect(v.offer)
  rig:expect(v.withdraw)

  rig = Rig.welcomed()
  transfer = rig.mod:send_blob("map", "abc")
  rig:hear(v.decline)
  same({ transfer:wait() }, { nil, { code = "refused", text = "No" } })
end)

page("wire-streams.md", function(v)
  local rig = Rig.welcomed()
  local data, ends = heard(rig.mod, "stream_data"), heard(rig.mod, "stream_end")
  rig.mod:watch { "car", "voice" }
  rig:expect(v.watch)
  local start = rig.mod:start_stream(10, "car", "\170")
  rig:expect(v.start)
  rig:hear(v.begin)
  local stream = start:wait()
  same({ stream.name, stream.type, stream.owner, stream.mine, stream.state }, { "1:10", "car", 0, true, "\170" })
  same({ stream.max_size, stream.rate_limit, stream.paused, stream.reliable }, { 256, 30, false, false })

  stream:send("first")
  rig.sent = {}
  stream:send("\187\204")
  rig:expect(v.data, "1 6 0")
  rig:hear(v.data)
  rig:hear(v.data)
  same(data, { { stream, "\187\204" } })

  stream:pause()
  rig:expect(v.pause)
  rig:hear(v.change)
  same({ stream.paused, stream:send("x") }, { true, false })
  stream:transfer()
  rig:expect(v.transfer)
  rig:hear(v["end"])
  same({ ends, rig.mod:streams() }, { { { stream, "stopped" } }, {} })

  start = rig.mod:start_stream(9, "car")
  rig:hear(v.refusal)
  same({ start:wait() }, { nil, { code = "reserved_id", text = "" } })
end)
