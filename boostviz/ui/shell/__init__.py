"""The main window and what it is made of: menus, tabs, sessions and files."""
