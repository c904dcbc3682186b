"""The command line. Only opening the window and exporting pictures import Qt."""
