-- One session of editing, for TestNeovim. A failure ends Neovim with an exit code other than 0.
local patience = 30000

local function await(what, condition)
  assert(vim.wait(patience, condition, 10), 'never seen: ' .. what .. '\n' .. vim.inspect(vim.diagnostic.get(0)))
end

local function ask(method)
  local answers = vim.lsp.buf_request_sync(0, method, vim.lsp.util.make_position_params(0, 'utf-16'), patience)
  return select(2, next(answers)).result
end

local function set_line(number, text) vim.api.nvim_buf_set_lines(0, number - 1, number, true, { text }) end

local function session()
  local prefix = 'Small == (* größe 🐟🐟 *) x < '
  vim.fn.writefile({ 'INIT Init NEXT Next INVARIANT Small CONSTANT Limit = 2' }, 'Count.cfg')
  vim.fn.writefile({
    '---- MODULE Count ----', 'EXTENDS Naturals', '\\* How far it goes.', 'CONSTANT Limit', 'VARIABLE x',
    'Init == x = 0', "Next == x' = (x + 1) % 5", prefix .. 'Limit', '====',
  }, 'Count.tla')
  vim.cmd('edit Count.tla')
  local exit_code
  local client = vim.lsp.start_client({ name = 'fathom', cmd = { 'fathom', 'lsp', '--workers', '1' }, on_exit = function(code) exit_code = code end })
  vim.lsp.buf_attach_client(0, client)

  set_line(8, prefix .. 'Limmit')
  await('an unknown name', function() return #vim.diagnostic.get(0) == 1 end)
  local fault = vim.diagnostic.get(0)[1]
  assert(fault.lnum == 7 and fault.col == #prefix and fault.end_col == #prefix + 6, vim.inspect(fault))

  set_line(8, prefix .. 'Limit')
  set_line(6, 'Init == x =')
  await('a syntax error', function() return (vim.diagnostic.get(0)[1] or {}).lnum == 5 end)
  vim.api.nvim_win_set_cursor(0, { 8, #prefix })
  local hover = ask('textDocument/hover').contents.value
  assert(hover:find('How far it goes') and hover:find('\n2\n'), hover)
  vim.api.nvim_win_set_cursor(0, { 8, #prefix - 4 })
  vim.lsp.buf.definition()
  await('a jump to the variable', function() return vim.deep_equal(vim.api.nvim_win_get_cursor(0), { 5, 9 }) end)

  set_line(6, 'Init == x = 0')
  vim.cmd('write')
  await('a violation', function() return (vim.diagnostic.get(0)[1] or { message = '' }).message:find('Small is violated after 2 steps') end)
  local violation = vim.diagnostic.get(0)[1]
  assert(violation.lnum == 7 and violation.user_data.lsp.relatedInformation[3].message == '2. Next: x = 2', vim.inspect(violation))

  vim.lsp.stop_client(client)
  await('an orderly exit', function() return exit_code == 0 end)
end

local passed, failure = pcall(session)
if not passed then io.stderr:write(failure) end
vim.cmd(passed and 'qall!' or 'cquit')
