-- The example mod, and the manual's first one, against gamemodes/inventory.

local check = require "test.check"
local online = require "test.online"

local FOLDER = "../../gamemodes/inventory/mod"

local function hears(game, line)
  check.same(online.await(function() return table.remove(game.chat, 1) end), line)
end

local function player(name)
  local game = online.game(name)
  game:load(assert(loadfile(FOLDER .. "/inventory.lua")), FOLDER)
  online.type(game, "/inv")
  hears(game, "[Bag] This server has no inventory.")
  online.connect(game)
  hears(game, "[Bag] Ready. Type /inv.")
  return game
end

local function answers(game, command, line)
  online.type(game, command)
  hears(game, "[Bag] " .. line)
end

check.test("two players shop and trade", function()
  local ann, bob = player("Ann"), player("Bob")
  online.type(ann, "/inv use burger")
  answers(ann, "/inv buy vest 2", "Paid $400.")
  answers(ann, "/inv buy vest", "That costs $200.")
  answers(ann, "/inv buy tank", "Order.item must be one of burger, medkit, vest")
  answers(ann, "/inv", "1 burger, 2 vest")

  online.type(ann, "/inv give 1 vest voil\224")
  hears(bob, "[Bag] A vest from Ann1. voil\224")
  answers(bob, "/inv buy medkit", "Paid $50.")
  answers(bob, "/inv", "2 burger, 1 medkit, 1 vest")
  check.same({ ann.log, bob.log }, { {}, {} })
end)

check.test("the manual's first mod", function()
  local game = online.game("Cy")
  game:load(check.sample("A first mod"), FOLDER)
  online.connect(game)
  hears(game, "Stacks in your bag: 1")
  online.type(game, "/snack")
  hears(game, "Stacks in your bag: 1")
  online.type(game, "/snack")
  hears(game, "Stacks in your bag: 0")
end)
