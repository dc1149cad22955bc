-- A session in Neovim, on content/table.ron. Neovim itself works out every position and applies every edit.

local PATIENCE = 120000

local function wait_for(what, condition)
  assert(vim.wait(PATIENCE, condition, 10), "timed out waiting for " .. what)
end

local function ask(method, params)
  local client = vim.lsp.get_client_by_id(vim.g.fwc_client)
  local answer = assert(client.request_sync("textDocument/" .. method, params, PATIENCE, vim.api.nvim_get_current_buf()))
  assert(not answer.err, vim.inspect(answer.err))
  return answer.result
end

local function session()
  wait_for("the server", function()
    local client = vim.lsp.get_client_by_id(vim.g.fwc_client)
    return client and client.initialized
  end)

  vim.fn.search("gem")
  vim.cmd("normal! xp")
  wait_for("a diagnostic", function() return #vim.diagnostic.get(0) == 1 end)
  local mistake = vim.diagnostic.get(0)[1]
  assert(vim.api.nvim_get_current_line():sub(mistake.col + 1, mistake.end_col) == '"egm"', vim.inspect(mistake))

  assert(ask("completion", vim.lsp.util.make_position_params()).items[1].label == "gem")

  local params = vim.lsp.util.make_range_params()
  params.context = { diagnostics = vim.lsp.diagnostic.get_line_diagnostics() }
  vim.lsp.util.apply_workspace_edit(ask("codeAction", params)[1].edit, "utf-16")
  wait_for("the fix", function() return #vim.diagnostic.get(0) == 0 end)

  vim.fn.search("gem")
  assert(ask("hover", vim.lsp.util.make_position_params()).contents.value:find("mass: 2"))
  assert(ask("definition", vim.lsp.util.make_position_params())[1].uri:find("items.csv$"))

  vim.lsp.buf.rename("ruby")
  wait_for("the rename", function() return vim.api.nvim_get_current_line():find("ruby") ~= nil end)
  vim.cmd("wall")
end

local ok, failure = xpcall(session, debug.traceback)
if not ok then
  io.stderr:write(failure)
  vim.cmd("cquit")
end
vim.cmd("qall!")
