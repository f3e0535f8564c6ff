-- How the files of the players' script name a key.

local function key(kind, name)
  return prefix .. kind .. ':' .. name
end

