"""The file behind `path=`. Imported only for a list that has one."""
