% A stand-in for the parts of Simulink that the build scripts call, for GNU Octave. It refuses what the documentation
% of the Requirements Table and Test Assessment blocks forbids, and simulates the model along its lines.
% Names of its own in the code that it generates start with `_`, which no MATLAB name does.
1;

function require(condition, varargin)
  if ~condition, error(varargin{:}); end
end

function require_new_name(name, taken)
  require(isvarname(name) && numel(name) <= 63 && name(1) ~= '_', '"%s" is not a legal name', name);
  require(~any(strcmp(name, [taken, {'t', 'et', 'isStartup', 'prev', 'duration', 'verify'}])), '"%s" is taken', name);
end

%% Models and blocks

function new_system(name)
  global M;
  require_new_name(name, {});
  M = struct('name', name, 'is_saved', false, 'action', '', 'is_when_step', true, 'helper', BlockPart());
  [M.blocks, M.lines, M.parameters] = deal(struct());
  [M.symbols, M.names, M.scopes, M.rows, M.assumptions] = deal({});
  M.steps = {'Run'; 'Run.step_1_1'; 'Run.step_1_2'};
end

function name = block_name(path)
  global M;
  require(strncmp(path, [M.name '/'], numel(M.name) + 1), '"%s" is not in the model', path);
  name = path(numel(M.name) + 2:end);
end

function add_block(library_block, path, varargin)
  global M;
  known = {'simulink/Sources/In1', 'simulink/Sources/Digital Clock', 'simulink/Sources/Constant', ...
           'simulink/User-Defined Functions/MATLAB Function', 'sltestlib/Test Assessment', 'reqmanage/Requirements Table'};
  kinds = {'inport', 'clock', 'constant', 'helper', 'assessment', 'table'};
  name = block_name(path);
  require(iscellstr(varargin) && ~isfield(M.blocks, name), 'cannot add the block "%s"', name);
  M.blocks.(name) = struct('kind', kinds{strcmp(library_block, known)}, varargin{:});
end

function add_line(model, from, to)
  global M;
  require(strcmp(model, M.name) && ~isfield(M.lines, to), 'the port "%s" has a line', to);
  M.lines.(to) = from;
end

function paths = find_system(model, varargin)
  global M;
  paths = {[model '/' fieldnames(M.blocks){1}]};
end

function set_param(path, varargin)
  global M;
  require(iscellstr(varargin), 'parameters are text');
  if strcmp(path, M.name)
    for k = 1:2:numel(varargin), M.parameters.(varargin{k}) = varargin{k + 1}; end
  else
    require(strcmp(varargin{1}, 'Name'), 'only a name can be set');
    block = M.blocks.(block_name(path));
    M.blocks = setfield(rmfield(M.blocks, block_name(path)), varargin{2}, block);
  end
end

function configuration = get_param(path, name)
  global M;
  require(strcmp(name, 'MATLABFunctionConfiguration') && strcmp(M.blocks.(block_name(path)).kind, 'helper'), name);
  configuration = M.helper;
end

function save_system(model)
  global M;
  M.is_saved = strcmp(model, M.name);
end

function symbol = new_symbol(name, scope)
  global M;
  require_new_name(name, M.names);
  require(any(strcmp(scope, {'Input', 'Output', 'Local', 'Constant', 'Parameter'})), 'there is no scope "%s"', scope);
  symbol = BlockPart();
  symbol.Name = name;
  M.symbols{end + 1} = symbol;
  M.names{end + 1} = name;
  M.scopes{end + 1} = scope;
end

%% Requirements Table

function table = create_table(model)
  new_system(model);
  add_block('reqmanage/Requirements Table', [model '/Table']);
  table = 'table';
  addRequirementRow(table);
end

function symbol = addSymbol(~, varargin)
  given = struct(varargin{:});
  symbol = new_symbol(given.Name, given.Scope);
  symbol.Type = given.Type;
end

function row = addRequirementRow(~)
  global M;
  row = M.rows{end + 1} = BlockPart();
end

function row = addAssumptionRow(~)
  global M;
  row = M.assumptions{end + 1} = BlockPart();
end

function row = getRequirementRows(~)
  global M;
  require(numel(M.rows) == 1, 'there are several rows');
  row = M.rows{1};
end

function names = names_in(code)
  names = regexp(code, '(?<![\w.])[A-Za-z]\w*', 'match');
end

function require_known(code, known)
  functions = {'true', 'false', 'NaN', 'Inf', 'abs', 'min', 'max', 'mod', 'xor', 'floor', 'ceil', 'round', 'sqrt', ...
               'exp', 'log', 'sin', 'cos', 'tan', 'asin', 'acos', 'atan', 'atan2', 'tanh', 'isnan', 'double'};
  names = names_in(code);
  is_known = lookup(sort([known, functions]), names, 'b');
  require(all(is_known), 'unknown names: %s', sprintf('%s ', names{~is_known}));
  require(max([0, cumsum((code == '(') - (code == ')'))]) <= 32 && ~any(code == '!'), 'not MATLAB: %s', code);
end

% The cell as Octave code, and whether it reads a design output outside `prev`.
function [code, reads_output] = checked_cell(text, outputs, is_assumption)
  global M;
  require(~isvarname(text), 'a bare name is not a condition: %s', text);
  for use = regexp(text, '\<prev\((\w+)\)', 'tokens')
    symbol = M.symbols{strcmp(use{1}{1}, M.names)};
    require(~is_assumption && ~isempty(symbol.InitialValue), 'prev(%s) is not allowed', symbol.Name);
  end
  present = regexprep(text, '\<prev\(\w+\)(?!\()', 'true');
  require_known(present, [M.names, {'isStartup'}]);
  reads_output = any(lookup(sort(outputs), names_in(present), 'b'));
  code = regexprep(text, '\<prev\((\w+)\)', '_prev_$1');
end

function [setup, step] = table_code()
  global M;
  outputs = M.names(cellfun(@(symbol) symbol.IsDesignOutput, M.symbols));
  require(~isempty(outputs), 'a table needs a design output');
  [setup, step] = deal('');
  rows = [M.assumptions, M.rows];
  for k = 1:numel(rows)
    row = rows{k};
    is_assumption = k <= numel(M.assumptions);
    require(~isempty(row.Summary) && ~isempty(row.Postconditions{1}), 'a row is blank');
    [precondition, reads_output] = checked_cell(row.Preconditions{1}, outputs, is_assumption);
    require(~reads_output, 'a precondition reads a design output');
    if isempty(precondition), precondition = 'true'; end
    [postcondition, reads_output] = checked_cell(row.Postconditions{1}, outputs, is_assumption);
    require(reads_output ~= is_assumption, 'design outputs are wrong in %s', postcondition);
    label = strrep(strtok(row.Summary, ':'), '''', '''''');
    step = [step, sprintf('if %s\n _seen = verify(_seen, %s, '':%s'', ''''); end\n', precondition, postcondition, label)];
  end
  step = ['isStartup = _step == 1;', newline, step];
  for symbol = M.symbols
    if isempty(symbol{1}.InitialValue), continue; end
    name = symbol{1}.Name;
    setup = [setup, sprintf('_prev_%s = %s(%s);\n', name, class_of(symbol{1}.Type), symbol{1}.InitialValue)];
    step = [step, sprintf('_prev_%s = %s;\n', name, name)];
  end
end

%% Test Assessment

function steps = find_steps(~)
  global M;
  steps = M.steps;
end

function delete_step(~, step)
  global M;
  require(any(step == '.'), 'the last step of a level stays');
  M.steps(strcmp(M.steps, step)) = [];
end

function edit_step(~, step, varargin)
  global M;
  given = struct(varargin{:});
  require(any(strcmp(M.steps, step)), 'there is no step "%s"', step);
  if isfield(given, 'IsWhenStep'), M.is_when_step = given.IsWhenStep; end
  if isfield(given, 'Action'), M.action = given.Action; end
end

function add_data(~, name, kind, scope)
  require(strcmp(kind, 'Data'), 'a symbol is data');
  new_symbol(name, scope);
end

function edit_data(~, name, varargin)
  global M;
  require(iscellstr(varargin), 'the properties of a symbol are text');
  given = struct(varargin{:});
  symbol = M.symbols{strcmp(name, M.names)};
  symbol.Type = given.DataType;
  symbol.Size = given.Size;
  if isfield(given, 'InitialValue'), symbol.InitialValue = given.InitialValue; end
end

function seen = verify(seen, holds, identifier, message)
  if ~islogical(holds) || ~isscalar(holds) || ~any(identifier == ':'), error('a wrong call of verify'); end
  if ~holds || ~isfield(seen, identifier), seen.(identifier) = holds; end
end

function [setup, step, finish] = assessment_code()
  global M;
  require(numel(M.steps) == 1 && ~M.is_when_step, 'the default steps are still there');
  code = regexprep(M.action, '''(''''|[^''\n])*''|%[^\n]*', ' ');
  require_known(code, [M.names, {'t', 'if', 'end', 'verify'}]);
  require(isempty(regexp(code, '&&|\|\|', 'once')), 'an action has a doubled operator');
  assigned = regexp(code, '^ *(\w+)(?:\(\w+\))? = ', 'tokens', 'lineanchors');
  require(all(lookup(sort(M.names(strcmp(M.scopes, 'Local'))), [assigned{:}], 'b')), 'only a Local can be assigned');
  [setup, finish] = deal('');
  for k = find(~strcmp(M.scopes, 'Input'))
    symbol = M.symbols{k};
    [name, initial, type] = deal(symbol.Name, symbol.InitialValue, class_of(symbol.Type));
    if isempty(initial), initial = '0'; end
    if strcmp(M.scopes{k}, 'Constant'), initial = as_stop_time(initial); end
    setup = [setup, sprintf('%s(1:%s) = %s(%s);\n', name, symbol.Size, type, initial)];
    finish = [finish, sprintf('if ~strcmp(class(%s), ''%s''), error(''%s changes its type''); end\n', name, type, name)];
  end
  step = regexprep(M.action, '^ *verify\(', '_seen = verify(_seen, ', 'lineanchors');
end

%% Simulation

function name = class_of(type)
  name = struct('boolean', 'logical', 'double', 'double', 'int32', 'int32').(type);
end

% Each trace has a length of its own, as if the script had been run again with that stop time.
function code = as_stop_time(value)
  global M;
  require(strcmp(value, M.parameters.StopTime), 'a constant differs from the stop time');
  code = '_stop_time';
end

% The code that gives the signal on an input port.
function code = signal_at(block, port, symbol)
  global M;
  from = M.lines.(sprintf('%s/%d', block, port));
  slash = find(from == '/');
  source = M.blocks.(from(1:slash - 1));
  switch source.kind
    case 'clock', code = 't';
    case 'constant', code = as_stop_time(source.Value);
    case 'helper', code = ['_helper' from(slash + 1:end)];
    case 'inport'
      require(nargin < 3 || isequal({source.OutDataTypeStr, source.PortDimensions}, {symbol.Type, symbol.Size}), from);
      code = sprintf('%s(_signals.%s(:, _step))', class_of(source.OutDataTypeStr), from(1:slash - 1));
  end
end

function [call, ports] = helper_call()
  global M;
  head = regexp(M.helper.FunctionScript, '^function \[([^\]]*)\] = (\w+)\(([^)]*)\)', 'tokens', 'once');
  [head{end + 1:3}] = deal('');
  ports = numel(names_in(head{3}));
  inputs = arrayfun(@(port) signal_at('Helper Signals', port), 1:ports, 'UniformOutput', false);
  call = sprintf('[%s] = %s(%s);\n', sprintf('_helper%d ', 1:numel(names_in(head{1}))), head{2}, strjoin(inputs, ', '));
end

% Runs a build script, checks the model, and defines the function _simulate.
function build(script)
  global M;
  run_script(script);
  solver = {M.parameters.SolverType, M.parameters.Solver};
  require(M.is_saved && isequal(solver, {'Fixed-step', 'FixedStepDiscrete'}), 'the model is not ready');
  [inputs, finish, ports] = deal('', '', 0);
  if isfield(M.blocks, 'Test Assessment')
    block = 'Test Assessment';
    [setup, step, finish] = assessment_code();
  else
    block = 'Requirements Table';
    [setup, step] = table_code();
    if isfield(M.blocks, 'Helper Signals'), [inputs, ports] = helper_call(); end
  end
  symbols = M.symbols(strcmp(M.scopes, 'Input'));
  require(numfields(M.lines) == ports + numel(symbols), 'a line ends nowhere');
  for k = 1:numel(symbols)
    require(str2double(symbols{k}.Size) >= 1, 'an input has no size');
    inputs = [inputs, sprintf('%s = %s;\n', symbols{k}.Name, signal_at(block, k, symbols{k}))];
  end
  eval(sprintf(['function _seen = _simulate(_steps, _signals)\n_seen = struct(); _period = %s;\n' ...
                '_stop_time = (_steps - 1) * _period;\n%s\nfor _step = 1:_steps\nt = (_step - 1) * _period;\n' ...
                '%s\n%s\nend\n%s\nend'], M.parameters.FixedStep, setup, inputs, step, finish));
end

function run_script(_script)
  slreq.modeling.create = @create_table;
  sltest.testsequence = struct('findStep', @find_steps, 'deleteStep', @delete_step, 'editStep', @edit_step, ...
                               'addSymbol', @add_data, 'editSymbol', @edit_data);
  Simulink.BlockDiagram.arrangeSystem = @(model) [];
  source(_script);
end

% Prints "tag, 0 or 1, label" for each row or `verify` that the run exercises.
function simulate(tag, steps, signals)
  global M;
  eval(M.helper.FunctionScript);  % Defining it again clears its persistent variables.
  for [holds, identifier] = _simulate(steps, signals)
    printf('%s %d %s\n', tag, holds, identifier(find(identifier == ':', 1) + 1:end));
  end
end
