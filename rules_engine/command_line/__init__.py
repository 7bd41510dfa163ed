"""What all commands share: error exits, output streams and shell quoting."""
