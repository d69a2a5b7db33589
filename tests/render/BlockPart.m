% A symbol, a row or a function's configuration. Like MATLAB's, it is a handle and refuses an unknown property.
classdef BlockPart < handle
  properties
    Name = '';
    Type = '';
    Size = '-1';
    InitialValue = '';
    IsDesignOutput = false;
    Summary = '';
    Preconditions = {''};
    Postconditions = {''};
    FunctionScript = '';
  end
end
