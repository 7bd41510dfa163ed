"""Reading users' files, writing atomically, and keeping a file that would be replaced."""
