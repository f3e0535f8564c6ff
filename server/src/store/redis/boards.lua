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

local RELEASED = 'released:'

local function board_of(row_key)
  return (string.gsub(row_key, '^' .. RELEASED, ''))
end

-- The key of the player's row that takes their rank on a board: see `Board::released`. A banned player has none.
local function ranked_key(player, board)
  return player and (bit.band(player[5], HELD) ~= 0 and RELEASED .. board or board)
end

-- Without a `sort` it removes the row.
local function set_row(id, row_key, sort, at)
  local board = board_of(row_key)
  if ranked_key(active(id), board) == row_key then
    local _, old_at = row_of(id, row_key)
    if old_at then call('ZREM', key('board', board), member(id, old_at)) end
    if sort then call('ZADD', key('board', board), sort, member(id, at)) end
  end
  if sort then
    call('HSET', key('rows', id), row_key, string.format('%d %d', sort, at))
  else
    call('HDEL', key('rows', id), row_key)
  end
  index_row(id, row_key, at)
end

local function may_write(id, what)
  return active(id) and call('SISMEMBER', key('struck', id), what) == 0
end

-- Only a node of format 1 reads `dailies`.
local function insert_result(result, text)
  local id = result.player
  if call('HSETNX', key('results', id), result.key, text) == 0 then return false end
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

function ops.record_results(results, ...)
  local texts = {...}
  for index, result in ipairs(cjson.decode(results)) do
    if may_write(result.player, result.key) and insert_result(result, texts[index]) then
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

-- The player, with the sort and the time of their ranked row.
local function standing(id, board)
  local player = active(id)
  if not player then return nil end
  local sort, at = row_of(id, ranked_key(player, board))
  return sort and {player, sort, at}
end

-- A row is its rank, player, sort and time.
function ops.page(board, offset, limit, reader)
  local ranks, rows, own = key('board', board), {}, false
  if tonumber(limit) > 0 then
    local found = call('ZRANGE', ranks, offset, offset + limit - 1, 'WITHSCORES')
    for index = 1, #found / 2 do
      local at, id = string.match(found[2 * index - 1], '(%d+):(.*)')
      rows[index] = {offset + index, (stored(id)), tonumber(found[2 * index]), tonumber(at)}
    end
  end
  local row = reader and standing(reader, board)
  local before = row and call('ZRANK', ranks, member(reader, row[3]))
  if before then own = {before + 1, unpack(row)} end
  return {call('ZCARD', ranks), rows, own}
end

function ops.standings(board, ...)
  local found = {}
  for _, id in ipairs({...}) do
    found[#found + 1] = standing(id, board)
  end
  return found
end

function ops.held_row(id, board)
  local row_key = ranked_key(active(id), board)
  if not row_key or row_key == board then return end
  local sort, at = row_of(id, board)
  return sort and {sort, at}
end

function ops.results_at(...)
  local finishes, texts = {...}, {}
  for index = 1, #finishes / 2 do
    local id, at = finishes[2 * index - 1], finishes[2 * index]
    texts[index] = results_under(id, call('ZRANGEBYSCORE', key('recent', id), at, at, 'LIMIT', 0, 1))[1] or false
  end
  return texts
end

function ops.results_under(...)
  local asked, texts = {...}, {}
  for index = 1, #asked, 2 do
    texts[#texts + 1] = results_under(asked[index], {asked[index + 1]})[1] or nil
  end
  return texts
end

local function all_rows(id)
  local found = {}
  for index, board in ipairs(call('HKEYS', key('rows', id))) do
    found[index] = {board, row_of(id, board)}
  end
  return found
end

function ops.rows_on(id, ...)
  local found = {}
  for _, board in ipairs({...}) do
    local sort, at = row_of(id, board)
    if sort then found[#found + 1] = {board, sort, at} end
  end
  return found
end

function ops.recent_results(id, limit)
  return results_under(id, call('ZREVRANGEBYSCORE', key('recent', id), '+inf', '-inf', 'LIMIT', 0, limit))
end

function ops.results_beyond(id, known, limit)
  local count = call('HLEN', key('results', id))
  local more = count - known
  return {count, call('SCARD', key('struck', id)), more > 0 and more <= tonumber(limit) and ops.recent_results(id, more) or {}}
end
