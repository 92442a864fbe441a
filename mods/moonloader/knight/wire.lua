-- The frames of the mod channel, each described once for reading and writing.

local wire = { RPC = 254, NO_SLOT = 255 }

---@alias knight.Input { bytes: string, at: integer, short: boolean? }
---@alias knight.Type { read: (fun(input: knight.Input): any), write: (fun(value: any): string) }

local function take(input, size)
  local bytes = input.bytes:sub(input.at, input.at + size - 1)
  input.at = input.at + size
  input.short = input.short or #bytes < size
  return bytes
end

---@return knight.Type
local function uint(size)
  return {
    read = function(input)
      local bytes, value = take(input, size), 0
      for i = #bytes, 1, -1 do
        value = value * 256 + bytes:byte(i)
      end
      return value
    end,
    write = function(value)
      if type(value) ~= "number" or value % 1 ~= 0 or value < 0 or value >= 256 ^ size then
        error(("knight: %s is not a whole number from 0 to %.0f"):format(tostring(value), 256 ^ size - 1), 0)
      end
      local bytes = {}
      for i = 1, size do
        bytes[i] = math.floor(value / 256 ^ (i - 1)) % 256
      end
      return string.char(unpack(bytes))
    end,
  }
end

local u8, u16, u32 = uint(1), uint(2), uint(4)

---@return knight.Type
local function counted(count)
  return {
    read = function(input)
      return take(input, count.read(input))
    end,
    write = function(bytes)
      return count.write(#bytes) .. bytes
    end,
  }
end

local b8, b16 = counted(u8), counted(u16)

---@return knight.Type
local function list(entry)
  return {
    read = function(input)
      local values = {}
      for i = 1, u8.read(input) do
        values[i] = entry.read(input)
      end
      return values
    end,
    write = function(values)
      local parts = { u8.write(#values) }
      for i, value in ipairs(values) do
        parts[i + 1] = entry.write(value)
      end
      return table.concat(parts)
    end,
  }
end

---@param ... string|knight.Type a name and a type for each field
---@return knight.Type
local function record(...)
  local fields = { ... }
  return {
    read = function(input)
      local values = {}
      for i = 1, #fields, 2 do
        values[fields[i]] = fields[i + 1].read(input)
      end
      return values
    end,
    write = function(values)
      local parts = {}
      for i = 1, #fields, 2 do
        parts[#parts + 1] = fields[i + 1].write(values[fields[i]])
      end
      return table.concat(parts)
    end,
  }
end

local definition = record("id", u8, "name", b8, "version", u8, "digest", u32)
local mismatch = record("id", u8, "name", b8, "reason", b8)
local command = record("name", b8, "aliases", list(b8), "usage", b8, "description", b8)
local failure = record("id", u32, "code", b8, "text", b16)
local status = record("owner", u16, "flags", u8, "max_size", u16, "rate_limit", u16)

local frames = {
  hello = { 0x01, record("name", b8, "version", b8, "capabilities", list(b8), "definitions", list(definition)) },
  welcome = { 0x02, record("name", b8, "mismatches", list(mismatch)) },
  refusal = { 0x03, record("name", b8, "reason", b8) },
  goodbye = { 0x04, record() },
  commands = { 0x05, record("more", u8, "commands", list(command)) },
  mismatches = { 0x06, record("list", list(mismatch)) },

  call = { 0x10, record("id", u32, "name", b8, "payload", b16) },
  result = { 0x11, record("id", u32, "payload", b16) },
  failure = { 0x12, failure },

  offer = { 0x20, record("id", u32, "name", b8, "size", u32, "meta", b16) },
  credit = { 0x21, record("id", u32, "received", u32, "limit", u32) },
  piece = { 0x22, record("id", u32, "offset", u32, "bytes", b16) },
  withdraw = { 0x23, failure },
  decline = { 0x24, failure },

  watch = { 0x30, record("types", list(b8)) },
  start = { 0x31, record("id", u16, "type", b8, "state", b16) },
  state = { 0x32, record("handle", u32, "sequence", u32, "state", b16) },
  step = { 0x33, record("handle", u32, "action", u8, "player", u16) },
  begin = {
    0x34,
    record("handle", u32, "session", u32, "id", u16, "type", b8, "status", status, "sequence", u32, "state", b16),
  },
  change = { 0x35, record("handle", u32, "status", status) },
  finish = { 0x36, record("handle", u32, "reason", b8) },
  step_refusal = { 0x37, record("action", u8, "subject", u32, "reason", b8) },
}

local kinds = {}
for kind, frame in pairs(frames) do
  kinds[frame[1]] = kind
end

---@param kind string
---@param slot integer
---@param fields table
---@return string
function wire.encode(kind, slot, fields)
  return string.char(frames[kind][1], slot) .. frames[kind][2].write(fields)
end

---@param bytes string
---@return string? kind nil if the op is unknown
---@return integer? slot
function wire.peek(bytes)
  if #bytes >= 2 then
    return kinds[bytes:byte(1)], bytes:byte(2)
  end
end

---@param kind string
---@param bytes string
---@return table? fields nil if the frame is cut short
function wire.decode(kind, bytes)
  local input = { bytes = bytes, at = 3 }
  local fields = frames[kind][2].read(input)
  return not input.short and fields or nil
end

---@return boolean
function wire.is_name(value)
  return type(value) == "string" and #value <= 64 and value:find("^[A-Za-z0-9_.:-]+$") ~= nil
end

---Raises an error if the mod's author passed a wrong value.
---@param what string
---@return string
function wire.check_name(what, value)
  if not wire.is_name(value) then
    error(("knight: %s must be 1 to 64 of A-Z a-z 0-9 _ - . :, not %q"):format(what, tostring(value)), 0)
  end
  return value
end

---Raises an error if the mod's author passed a wrong value. Nil stands for no bytes.
---@param what string
---@param most integer
---@return string
function wire.check_bytes(what, value, most)
  if value ~= nil and (type(value) ~= "string" or #value > most) then
    local got = type(value) == "string" and #value or "a " .. type(value)
    error(("knight: %s must be a string of at most %d bytes, not %s"):format(what, most, got), 0)
  end
  return value or ""
end

return wire
