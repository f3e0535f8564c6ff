-- What concerns the whole of a player: erasing, striking, banning, and their profile out and in.

function ops.erase_player(id, ...)
  for _, row in ipairs(ops.rows(id, '')) do
    set_row(id, row[1])
  end
  for _, kind in ipairs({...}) do
    for _, hash in ipairs(call('LRANGE', key(kind .. '-list', id), 0, -1)) do
      call('DEL', key(kind, hash))
    end
    call('DEL', key(kind .. '-list', id))
  end
  for _, kind in ipairs({'player', 'rooms', 'results', 'recent', 'dailies', 'struck'}) do
    call('DEL', key(kind, id))
  end
end

function ops.set_banned(id, banned)
  if call('EXISTS', key('player', id)) == 0 then return end
  if banned == '1' then call('HSET', key('player', id), 'banned', 1) else call('HDEL', key('player', id), 'banned') end
  for _, row in ipairs(ops.rows(id, '')) do
    set_row(id, unpack(row))
  end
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
  local fields = call('HMGET', key('player', id), 'name', 'bot', 'created_at', 'banned')
  if not fields[1] then return end
  local secrets = {}
  for index, kind in ipairs({...}) do
    secrets[index] = call('LRANGE', key(kind .. '-list', id), 0, -1)
  end
  return {
    {id, fields[1], fields[2], fields[3]}, fields[4] or 0, secrets, ops.remembered_rooms(id),
    ops.recent_results(id, -1), call('SMEMBERS', key('struck', id)), ops.rows(id, ''),
  }
end

function ops.import_player(id, name, bot, created_at, profile)
  profile = cjson.decode(profile)
  if not insert_player(id, name, bot, created_at) then return end
  if profile.banned then call('HSET', key('player', id), 'banned', 1) end
  for _, secret in ipairs(profile.secrets) do insert_secret(id, unpack(secret)) end
  for _, code in ipairs(profile.rooms) do call('RPUSH', key('rooms', id), code) end
  for _, result in ipairs(profile.results) do insert_result(result) end
  for _, what in ipairs(profile.struck) do call('SADD', key('struck', id), what) end
  for _, row in ipairs(profile.rows) do set_row(id, unpack(row)) end
end
