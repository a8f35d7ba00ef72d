"""The `pyside` command: one module per subcommand."""
