"""From publishers' and users' files to checked rows."""
