-- Keeps over 200 MB of small tables and strings live, and then replaces a third of them.
local account_count = 1000000
local accounts = {}

local function create_account(id)
    return { id = id, name = "customer number " .. id, balance = id % 1000 }
end

for id = 1, account_count do
    accounts[id] = create_account(id)
end
assert(collectgarbage("count") > 200 * 1024)
for id = 1, account_count, 3 do
    accounts[id] = create_account(id + account_count)
end
