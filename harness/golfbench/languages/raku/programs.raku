# Runs a Raku program: raku programs.raku FLAGS...

need Programs;

Programs::main @*ARGS;
