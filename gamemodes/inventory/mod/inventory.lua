-- The mod of the inventory gamemode. Copy this file to moonloader/, and the
-- folder beside it and mods/moonloader/knight to moonloader/lib/.

local knight = require "knight"
local messages = require "inventory.messages"

local USAGE = "/inv, /inv use ITEM, /inv buy ITEM [AMOUNT] or /inv give ID ITEM [NOTE]"

local mod = knight.new { name = "inventory", version = "1.0", messages = messages }
local stacks = {}

local function say(text)
  sampAddChatMessage(("[Bag] " .. text):sub(1, 144), 0xffd700) -- the longest line of the chat
end

mod:handle(messages.Bag, function(bag)
  stacks = bag.stacks
end)

mod:handle(messages.Gift, function(gift)
  say(("A %s from %s. %s"):format(gift.item, gift.from, gift.note or ""))
end)

local function judged(mismatches)
  say(#mismatches == 0 and "Ready. Type /inv." or "Update this mod: the server has another " .. mismatches[1].name)
end

mod:on("ready", judged)
mod:on("mismatches", judged)

local actions = {}

actions[""] = function()
  local list = {}
  for i, stack in ipairs(stacks) do
    list[i] = ("%d %s"):format(stack.amount, stack.item)
  end
  say(#list > 0 and table.concat(list, ", ") or "Empty.")
end

function actions.use(item)
  mod:send(messages.Use, { item = item })
end

function actions.give(text)
  local to, item, note = text:match("(%S*) *(%S*) *(.*)")
  mod:send(messages.Give, { to = tonumber(to), item = item, note = note ~= "" and note or nil })
end

function actions.buy(text)
  local item, amount = text:match("(%S*) *(.*)")
  local order = messages.Order.encode { item = item, amount = amount == "" and 1 or tonumber(amount) }
  mod:call("buy", order):done(function(result, failure)
    if failure then
      say(failure.text ~= "" and failure.text or failure.code)
    else
      say(("Paid $%d."):format(assert(messages.Receipt.decode(result)).cost))
    end
  end)
end

local function command(line)
  local name, rest = line:match("(%S*) *(.*)")
  if not mod:ready() then
    return say("This server has no inventory.")
  elseif not actions[name] then
    return say(USAGE)
  end
  -- Encoding raises an error for what the definition does not allow.
  local ok, problem = pcall(actions[name], rest)
  if not ok then
    say(problem)
  end
end

function main()
  while not isSampAvailable() do
    wait(100)
  end
  sampRegisterChatCommand("inv", command)
  wait(-1)
end
