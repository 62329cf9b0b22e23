"""The shell commands, one to a module. Each is imported only when it is run."""
