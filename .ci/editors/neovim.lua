-- Edits a job in Neovim: a diagnostic, its fix, a hover and a completion.

vim.fn.writefile({
  "CREATE TEMPORARY TABLE orders (id BIGINT, PRIMARY KEY (id) NOT ENFORCED) WITH (",
  "  'connector' = 'hologres', 'endpoint' = 'holo.example.com:80', 'dbname' = 'shop',",
  "  'tablename' = 'orders', 'username' = '${secret_values.id}', 'password' = '${secret_values.key}',",
  "  /* 订单 😀 */ 'retry-cuont' = '3'",
  ");",
}, "tables.sql")
vim.fn.writefile({ "INSERT INTO orders VALUES (1);" }, "job.sql")
vim.fn.writefile({}, "hologres-with.toml")

---@param what string
---@param is_there fun(): boolean
local function await(what, is_there)
  assert(vim.wait(30000, is_there), "there was no " .. what)
  io.write("saw ", what, "\n")
end

---@return string
local function fourth_line()
  return vim.fn.getline(4)
end

vim.cmd.edit("tables.sql")
await("a diagnostic", function()
  return #vim.diagnostic.get(0) == 1
end)
local found = vim.diagnostic.get(0)[1]
assert(found.code == "unknown-key" and fourth_line():sub(found.col + 1, found.end_col) == "'retry-cuont'")

vim.api.nvim_win_set_cursor(0, { 4, found.col + 1 })
vim.lsp.buf.code_action({
  apply = true,
  filter = function(action)
    return vim.startswith(action.title, "Fix")
  end,
})
await("a fix", function()
  return fourth_line() == "  /* 订单 😀 */ 'retry-count' = '3'" and #vim.diagnostic.get(0) == 0
end)

vim.lsp.buf.hover()
await("a hover", function()
  local window = vim.b.lsp_floating_preview
  return window ~= nil and vim.fn.getbufoneline(vim.fn.winbufnr(window), 1) == "**retry-count**"
end)

-- The table is a sink only by the other file, and the quote is still open.
vim.fn.setline(4, { fourth_line() .. ",", "  's", ");" })
local params = { textDocument = vim.lsp.util.make_text_document_params(0), position = { line = 4, character = 4 } }
local client = vim.lsp.get_clients({ bufnr = 0 })[1]
local response = assert(client:request_sync("textDocument/completion", params, 30000, vim.fn.bufnr()))
---@type table<string, lsp.CompletionItem>
local offered = {}
for _, item in ipairs(response.result) do
  offered[item.label] = item
end
assert(not offered["source.binlog"] and not offered["retry-count"])
local edit = assert(offered["sink.write-mode"].textEdit)
vim.api.nvim_buf_set_text(0, 4, edit.range.start.character, 4, edit.range["end"].character, {})
vim.o.virtualedit = "onemore"
vim.api.nvim_win_set_cursor(0, { 5, edit.range.start.character })
vim.snippet.expand(edit.newText)
await("a completion", function()
  return vim.fn.getline(5) == "  'sink.write-mode' = ''"
end)
