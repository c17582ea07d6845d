"""One module for each format of users' files. Each reads its format into a Table."""
