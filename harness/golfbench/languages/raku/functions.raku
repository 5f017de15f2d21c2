# Runs a Raku function: raku functions.raku RETURNS

use MONKEY-SEE-NO-EVAL;
need Functions;

# The answer is evaluated here, where it sees the modules of its -M flags and no driver's names.
Functions::main sub { EVAL @_[0] }, @*ARGS.shift;
