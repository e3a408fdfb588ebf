"""The command line of the Java EOP's runner, with its result files."""
