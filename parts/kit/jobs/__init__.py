"""From what was asked for to the job of a run: its settings, its inputs and its parts."""
