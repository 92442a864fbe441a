-- Typed messages, with their text converted and their bytes left alone.

local game = require "knight.game"

---A member of the table that `knightd gen -lang lua` writes.
---@class knight.Message
---@field id integer
---@field name string
---@field version integer
---@field digest integer
---@field encode fun(values: table): string
---@field decode fun(payload: string): table?, string?

---Copies values, with a placeholder for each string that is not ASCII. found gets those strings.
local function blank(values, field, found)
  local copy = {}
  for key, value in pairs(values) do
    local inner = type(key) == "string" and field .. "." .. key or field
    if type(value) == "table" then
      value = blank(value, inner, found)
    elseif type(value) == "string" and value:find("[\128-\255]") then
      found[#found + 1] = { parent = copy, key = key, field = inner, value = value }
      value = ("?"):rep(#value)
    end
    copy[key] = value
  end
  return copy
end

---@param link knight.Link
---@param definitions knight.Message[]
return function(link, definitions)
  local messages = { readers = {} }
  local handlers, undefined, is_bytes = {}, {}, {}

  -- Text and bytes are both strings. The encoder tells them apart, once for each
  -- field, since it takes what is not UTF-8 only as bytes.
  local function holds_bytes(message, blanked, place)
    if is_bytes[place.field] == nil and pcall(message.encode, blanked) then
      local placeholder = place.parent[place.key]
      place.parent[place.key] = ("\255"):rep(#placeholder)
      is_bytes[place.field] = pcall(message.encode, blanked)
      place.parent[place.key] = placeholder
    end
    return is_bytes[place.field]
  end

  local function convert(message, values, method)
    local found = {}
    local copy = blank(values, message.name, found)
    for _, place in ipairs(found) do
      place.value = holds_bytes(message, copy, place) and place.value or method(link, place.value)
    end
    for _, place in ipairs(found) do
      place.parent[place.key] = place.value
    end
    return copy
  end

  for _, message in ipairs(definitions) do
    handlers[message] = {}
    messages.readers[message.id] = function(payload)
      if not link.slot or undefined[message.id] or #handlers[message] == 0 then
        return
      end
      local values, problem = message.decode(payload)
      if not values then
        return link:warn("dropped a message: " .. problem)
      end
      values = convert(message, values, link.from_utf8)
      for _, handler in ipairs(handlers[message]) do
        game.guard(handler, values)
      end
    end
  end

  local function check(message)
    assert(handlers[message], "knight: the message is not one of those given to knight.new")
  end

  function messages.handle(message, handler)
    check(message)
    table.insert(handlers[message], handler)
  end

  function messages.send(message, values)
    check(message)
    local payload = message.encode(convert(message, values, link.to_utf8))
    if not link.slot or undefined[message.id] then
      return false
    end
    game.send(message.id, payload, game.ORDERED)
    return true
  end

  -- The server holds back a message on which it disagrees. But an id that it has
  -- not defined may carry raw RPCs, which must not be misread at either end.
  function messages.judged(mismatches)
    undefined = {}
    for _, mismatch in ipairs(mismatches) do
      undefined[mismatch.id] = mismatch.reason == "unknown"
      link:warn(("the server disagrees on the message %s: %s"):format(mismatch.name, mismatch.reason))
    end
  end

  return messages
end
