-- Erasing, striking, holding and banning, and exporting, importing and migrating a player.

function ops.erase_player(id, ...)
  for _, row in ipairs(all_rows(id)) do
    set_row(id, row[1])
  end
  for _, kind in ipairs({...}) do
    for _, hash in ipairs(call('LRANGE', key(kind .. '-list', id), 0, -1)) do
      call('DEL', key(kind, hash))
    end
    call('DEL', key(kind .. '-list', id))
  end
  call('LREM', new_names, 0, id)
  index_name(id, '')
  for _, kind in ipairs({'player', 'rooms', 'results', 'recent', 'dailies', 'struck'}) do
    call('DEL', key(kind, id))
  end
end

-- Makes a change to the player that decides which of their rows take a rank.
local function rerank(id, change)
  local rows = all_rows(id)
  for _, row in ipairs(rows) do
    call('ZREM', key('board', board_of(row[1])), member(id, row[3]))
  end
  change()
  for _, row in ipairs(rows) do
    set_row(id, unpack(row))
  end
end

function ops.set_banned(id, banned)
  if not stored(id) then return end
  rerank(id, function()
    if banned == '1' then call('HSET', key('player', id), 'banned', 1) else call('HDEL', key('player', id), 'banned') end
  end)
end

function ops.set_flags(id, flags, on)
  local player = stored(id)
  if not player then return end
  local new = on == '1' and bit.bor(player[5], flags) or bit.band(player[5], bit.bnot(flags))
  local function change() put_flags(id, new) end
  if bit.band(bit.bxor(player[5], new), HELD) ~= 0 then rerank(id, change) else change() end
end

function ops.newly_named(limit)
  return call('LRANGE', new_names, 0, limit - 1)
end

function ops.players_and_bans(...)
  local found = {}
  for _, id in ipairs({...}) do
    local player, banned = stored(id)
    found[#found + 1] = player and {player, banned or 0} or nil
  end
  return found
end

-- The caller worked out the rows from a profile. False if a result has come or gone since it read that.
function ops.strike(id, what, results, struck, rows)
  if call('EXISTS', key('player', id)) == 0
      or call('HLEN', key('results', id)) ~= tonumber(results)
      or call('SCARD', key('struck', id)) ~= tonumber(struck) then
    return 0
  end
  call('SADD', key('struck', id), what)
  call('HDEL', key('results', id), what)
  call('ZREM', key('recent', id), what)
  call('ZREM', key('dailies', id), what)
  for _, row in ipairs(cjson.decode(rows)) do
    set_row(id, unpack(row))
  end
  return 1
end

function ops.profile(id, ...)
  local player, banned = stored(id)
  if not player then return end
  local secrets = {}
  for index, kind in ipairs({...}) do
    secrets[index] = call('LRANGE', key(kind .. '-list', id), 0, -1)
  end
  return {
    player, banned or 0, secrets, ops.remembered_rooms(id),
    ops.recent_results(id, -1), call('SMEMBERS', key('struck', id)), all_rows(id),
  }
end

-- A long history comes in parts. `importing` marks a player who still lacks some, so a restore that is run again
-- completes that player, and skips the others.
function ops.import_player(id, name, bot, created_at, flags, terms, part, ...)
  local player, texts = key('player', id), {...}
  part = cjson.decode(part)
  if insert_player(id, name, bot, created_at, flags, terms) then
    call('HSET', player, 'importing', 1)
    if part.banned then call('HSET', player, 'banned', 1) end
    for _, secret in ipairs(part.secrets) do insert_secret(id, unpack(secret)) end
    for _, code in ipairs(part.rooms) do call('RPUSH', key('rooms', id), code) end
  elseif not call('HGET', player, 'importing') then
    return
  end
  for index, result in ipairs(part.results) do insert_result(result, texts[index]) end
  for _, what in ipairs(part.struck) do call('SADD', key('struck', id), what) end
  for _, row in ipairs(part.rows) do set_row(id, unpack(row)) end
  if part.is_last then call('HDEL', player, 'importing') end
end

-- Brings a player to format 2. One who was renamed since `name` was read has been indexed by that.
function ops.migrate_player(id, name, terms)
  call('DEL', key('dailies', id))
  if call('HGET', key('player', id), 'name') == name then index_name(id, terms) end
  for _, board in ipairs(call('HKEYS', key('rows', id))) do
    if is_tournament(board) then index_row(id, board, select(2, row_of(id, board))) end
  end
end
