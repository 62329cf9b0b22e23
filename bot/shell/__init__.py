"""The shell commands, each in the module of its name, which is imported only when it is run."""
