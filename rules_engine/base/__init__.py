"""What everything else stands on: names, files, spreadsheets, processes and the palette."""
