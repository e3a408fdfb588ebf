"""The `eop` command. Each subcommand has a module of its own."""
