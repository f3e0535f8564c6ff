-- Results and boards. A row's `sort` is its value, negated where the highest ranks first.

-- Equal scores sort by member, so a member starts with the time at which its value was reached.
local TIME_DIGITS = 16
local function member(id, at)
  return string.format('%0' .. TIME_DIGITS .. 'd:', at) .. id
end

local function row_of(id, board)
  local row = call('HGET', key('rows', id), board)
  if not row then return nil end
  local sort, at = string.match(row, '(%S+) (%S+)')
  return tonumber(sort), tonumber(at)
end

-- Without a `sort` it removes the row. A banned player's row is kept, but takes no rank.
local function set_row(id, board, sort, at)
  local _, old_at = row_of(id, board)
  if old_at then call('ZREM', key('board', board), member(id, old_at)) end
  if not sort then
    call('HDEL', key('rows', id), board)
    return
  end
  call('HSET', key('rows', id), board, string.format('%d %d', sort, at))
  if active(id) then call('ZADD', key('board', board), sort, member(id, at)) end
end

local function may_write(id, what)
  return active(id) and call('SISMEMBER', key('struck', id), what) == 0
end

local function insert_result(result)
  local id = result.player
  if call('HSETNX', key('results', id), result.key, result.text) == 0 then return false end
  call('ZADD', key('recent', id), result.finished_at, result.key)
  if result.daily then call('ZADD', key('dailies', id), 0, result.key) end
  return true
end

local function results_under(id, keys)
  local texts = {}
  for index, name in ipairs(keys) do
    texts[index] = call('HGET', key('results', id), name)
  end
  return texts
end

-- It does what `with_score` in ranking.rs does.
local function add_score(id, score, finished_at)
  local sort, at = row_of(id, score.board)
  if not sort or (score.keep == 'lowest' and score.value < sort * score.direction) then
    set_row(id, score.board, score.value * score.direction, finished_at)
  elseif score.keep == 'sum' and score.value ~= 0 then
    set_row(id, score.board, sort + score.value * score.direction, math.max(at, finished_at))
  end
end

function ops.record_results(results)
  for _, result in ipairs(cjson.decode(results)) do
    if may_write(result.player, result.key) and insert_result(result) then
      for _, score in ipairs(result.scores) do
        add_score(result.player, score, result.finished_at)
      end
    end
  end
end

function ops.replace_rows(board, ...)
  local rows = {...}
  for index = 1, #rows, 3 do
    local id, sort, at = unpack(rows, index, index + 2)
    if may_write(id, board) then set_row(id, board, tonumber(sort), tonumber(at)) end
  end
end

function ops.remove_rows(board, ...)
  for _, id in ipairs({...}) do
    set_row(id, board)
  end
end

-- A row is its rank, id, name and sort.
function ops.page(board, offset, limit, reader)
  local function ranked(rank, id, sort)
    return {rank, id, call('HGET', key('player', id), 'name'), tonumber(sort)}
  end
  local ranks, rows, own = key('board', board), {}, false
  if tonumber(limit) > 0 then
    local found = call('ZRANGE', ranks, offset, offset + limit - 1, 'WITHSCORES')
    for index = 1, #found / 2 do
      rows[index] = ranked(offset + index, string.sub(found[2 * index - 1], TIME_DIGITS + 2), found[2 * index])
    end
  end
  if reader then
    local sort, at = row_of(reader, board)
    local before = sort and call('ZRANK', ranks, member(reader, at))
    if before then own = ranked(before + 1, reader, sort) end
  end
  return {call('ZCARD', ranks), rows, own}
end

function ops.standings(board, ...)
  local found = {}
  for _, id in ipairs({...}) do
    local sort, at = row_of(id, board)
    local player = sort and active(id)
    if player then found[#found + 1] = {id, player[2], sort, at} end
  end
  return found
end

function ops.rows(id, start)
  local found = {}
  for _, board in ipairs(call('HKEYS', key('rows', id))) do
    if string.sub(board, 1, #start) == start then found[#found + 1] = {board, row_of(id, board)} end
  end
  return found
end

function ops.recent_results(id, limit)
  return results_under(id, call('ZREVRANGEBYSCORE', key('recent', id), '+inf', '-inf', 'LIMIT', 0, limit))
end

function ops.daily_results(id)
  return results_under(id, call('ZRANGE', key('dailies', id), 0, -1))
end
