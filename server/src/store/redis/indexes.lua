-- The index of names, and of each player's tournaments. A node of format 1 would not keep them right, so they begin
-- with the migration to format 2.

local names = prefix .. 'names'

local function has_indexes()
  return call('HGET', prefix .. 'meta', 'indexed')
end

function ops.begin_indexes()
  call('HSET', prefix .. 'meta', 'indexed', 1)
end

-- A member is a term and then the id. The player keeps their terms, one to a line, so that these can be taken out.
local function index_name(id, terms)
  if not has_indexes() then return end
  local player = key('player', id)
  for term in string.gmatch(call('HGET', player, 'terms') or '', '[^\n]+') do
    call('ZREM', names, term .. id)
  end
  for term in string.gmatch(terms, '[^\n]+') do
    call('ZADD', names, 0, term .. id)
  end
  call('HSET', player, 'terms', terms)
end

function ops.find_players(start, limit)
  local found = call('ZRANGEBYLEX', names, '[' .. start, '(' .. start .. '\255', 'LIMIT', 0, limit)
  for index, member in ipairs(found) do
    found[index] = string.match(member, '[\t ](.*)')
  end
  return found
end

-- See `Board::tournament`.
local function is_tournament(row_key)
  return string.match(row_key, '^tournament:')
end

-- Without `at` it takes the row out.
local function index_row(id, row_key, at)
  if not is_tournament(row_key) or not has_indexes() then return end
  local tournaments = key('tournaments', id)
  if at then call('ZADD', tournaments, at, row_key) else call('ZREM', tournaments, row_key) end
end

function ops.latest_tournaments(id, limit)
  return call('ZREVRANGEBYSCORE', key('tournaments', id), '+inf', '-inf', 'LIMIT', 0, limit)
end

