-- The manual's raw sample against the built-in gamemode, which echoes only to client mods.

local check = require "test.check"
local online = require "test.online"

check.test("the raw way, twice in one game", function()
  local game = online.game("Raw")
  game:load(check.sample("The raw way"))
  game:load(check.sample("The raw way"))
  online.connect(game)
  online.type(game, "/echo")
  online.await(function() return game.chat[1] end)
  check.same(game.chat, { "item 42, amount 8", "item 42, amount 8" })
  check.same(game.deliveries["200 -"], "1 9 0")
end)
