"""The bars and forms around the plot and the panels."""
