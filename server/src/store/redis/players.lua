-- Players, their secrets and their remembered rooms.

-- The bits of `Flags` in records/player.rs.
local HELD, NAME_CLEARED = 1, 4

-- The player's id, name, bot flag, creation time and flags, and whether they are banned.
local function stored(id)
  local fields = call('HMGET', key('player', id), 'name', 'bot', 'created_at', 'flags', 'banned')
  return fields[1] and {id, fields[1], fields[2], fields[3], tonumber(fields[4] or 0)}, fields[5]
end

-- The same, unless they are erased or banned.
local function active(id)
  local player, banned = stored(id)
  return not banned and player
end

local function put_flags(id, flags)
  if flags == 0 then call('HDEL', key('player', id), 'flags') else call('HSET', key('player', id), 'flags', flags) end
end

local function insert_player(id, name, bot, created_at, flags, terms)
  if call('EXISTS', key('player', id)) == 1 then return false end
  call('HSET', key('player', id), 'name', name, 'bot', bot, 'created_at', created_at)
  put_flags(id, tonumber(flags))
  index_name(id, terms)
  return true
end

local new_names = prefix .. 'new-names'

local function note_new_name(id, kept)
  call('LREM', new_names, 0, id)
  call('LPUSH', new_names, id)
  call('LTRIM', new_names, 0, kept - 1)
end

local function insert_secret(id, kind, hash)
  if call('SET', key(kind, hash), id, 'NX') then call('RPUSH', key(kind .. '-list', id), hash) end
end

function ops.create_player(id, name, bot, created_at, flags, terms, kind, hash, names_kept)
  if not insert_player(id, name, bot, created_at, flags, terms) then return end
  insert_secret(id, kind, hash)
  note_new_name(id, names_kept)
end

function ops.add_secret(id, kind, hash, kept)
  if not active(id) then return end
  insert_secret(id, kind, hash)
  local held = key(kind .. '-list', id)
  while call('LLEN', held) > tonumber(kept) do
    call('DEL', key(kind, call('LPOP', held)))
  end
end

function ops.player_by_secret(kind, hash)
  local id = call('GET', key(kind, hash))
  return id and active(id)
end

function ops.players(...)
  local found = {}
  for _, id in ipairs({...}) do
    found[#found + 1] = active(id) or nil
  end
  return found
end

function ops.rename_player(id, name, terms, names_kept)
  local player = stored(id)
  if not player then return end
  call('HSET', key('player', id), 'name', name)
  index_name(id, terms)
  put_flags(id, bit.band(player[5], bit.bnot(NAME_CLEARED)))
  note_new_name(id, names_kept)
end

function ops.remember_room(id, code, kept)
  if not active(id) then return end
  call('LREM', key('rooms', id), 0, code)
  call('LPUSH', key('rooms', id), code)
  call('LTRIM', key('rooms', id), 0, kept - 1)
end

function ops.forget_room(id, code)
  call('LREM', key('rooms', id), 0, code)
end

function ops.remembered_rooms(id)
  return call('LRANGE', key('rooms', id), 0, -1)
end
