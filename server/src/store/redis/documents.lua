-- The documents of one bucket. They get no TTL, since Redis would delete them all if its clock jumped ahead.

local expiries = prefix .. 'expiries'

local function document(key)
  return prefix .. 'document:' .. key
end

-- Format 1 keeps a document as a hash. A string, with its expiry only in the index, takes far less memory.
local function is_string(key)
  return call('TYPE', document(key)).ok == 'string'
end

local function expiry_of(key)
  if is_string(key) then return tonumber(call('ZSCORE', expiries, key)) end
  return tonumber(call('HGET', document(key), 'expires_at'))
end

-- Also takes off the TTL that format 1 used.
function ops.index_expiries(...)
  for _, key in ipairs({...}) do
    local at = expiry_of(key)
    if at then call('ZADD', expiries, at, key) else call('ZREM', expiries, key) end
    call('PERSIST', document(key))
  end
end

-- An `expires_at` of '' means never.
function ops.put(format, expires_at, ...)
  local given = {...}
  for index = 1, #given, 2 do
    local key, text = given[index], given[index + 1]
    if tonumber(format) >= 2 or is_string(key) then
      call('SET', document(key), text)
      if expires_at == '' then call('ZREM', expiries, key) else call('ZADD', expiries, expires_at, key) end
    else
      call('HSET', document(key), 'text', text, 'expires_at', expires_at)
      ops.index_expiries(key)
    end
  end
end

function ops.get(...)
  local texts = {...}
  for index, key in ipairs(texts) do
    texts[index] = is_string(key) and call('GET', document(key)) or call('HGET', document(key), 'text')
  end
  return texts
end

function ops.put_once(format, expires_at, key, text)
  local held = ops.get(key)[1]
  if not held then ops.put(format, expires_at, key, text) end
  return held or text
end

function ops.swap(format, expires_at, key, text, expected)
  local held = ops.get(key)[1]
  if held ~= (expected or false) and held ~= text then return 0 end
  ops.put(format, expires_at, key, text)
  return 1
end

function ops.sweep(now, limit)
  local due = call('ZRANGEBYSCORE', expiries, '-inf', now, 'LIMIT', 0, limit)
  for _, key in ipairs(due) do
    -- A node of format 1 may have renewed it without updating the index.
    if (expiry_of(key) or math.huge) <= tonumber(now) then call('DEL', document(key)) end
    ops.index_expiries(key)
  end
  return #due
end

function ops.scan(cursor)
  return call('ZSCAN', expiries, cursor, 'COUNT', 250)
end

function ops.export(key)
  local text = ops.get(key)[1]
  return text and {text, expiry_of(key) or false}
end
