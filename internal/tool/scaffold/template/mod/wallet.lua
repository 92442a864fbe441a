-- Try this mod without the game: knightd mod mod/wallet.lua
-- For the game, copy all that is in this folder into its folder moonloader.

local knight = require "knight"
local messages = require "wallet.messages"

local mod = knight.new { name = "wallet", version = "1.0", messages = messages }

messages.Wallet.handle(mod, function(wallet)
  local news = wallet.bought and ("You bought a %s. "):format(wallet.bought) or ""
  sampAddChatMessage(("%sYou have $%d."):format(news, wallet.money), -1)
end)

---@param item string
local function buy(item)
  if item == "burger" or item == "pizza" then
    messages.Buy.send(mod, { item = item })
  else
    sampAddChatMessage("Type /buy burger or /buy pizza.", -1)
  end
end

function main()
  while not isSampAvailable() do
    wait(100)
  end
  sampRegisterChatCommand("buy", buy)
  wait(-1)
end
