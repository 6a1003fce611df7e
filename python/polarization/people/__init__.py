"""Who sat where: names, careers, and the links between files that list people."""
